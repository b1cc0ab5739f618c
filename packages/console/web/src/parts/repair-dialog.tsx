import { createContext, type FormEvent, type ReactNode, use, useEffect, useRef, useState } from 'react';
import { ReadOnly } from '../access.ts';
import {
  ask,
  type DeadLetterGroup,
  refreshNow,
  type Repair,
  type RepairAnswer,
  type Selection,
} from '../api.ts';
import { count, duration, number, sentence, sum } from '../format.ts';
import { linkTo, type Query } from '../route.ts';
import { Facts } from './basics.tsx';

/** Either one dead letter, or those that match a filter. */
export interface Scope {
  readonly id?: string;
  readonly filter: Query;
  readonly count: number;
  /** How many of them cannot be discarded. */
  readonly undiscardable: number;
}

type Request = Scope & { readonly action: Repair['action'] };

export const UNDISCARDABLE =
  "It cannot be discarded, since its saga may need it in order to end. Redrive or resolve it. If it is a plan's pivot, a cancel or the deadline can still halt it.";
const NONE_LEFT = 'They have been closed meanwhile, or another repair has reserved them.';
const DEFAULT_RATE = 100;
const TOAST_MS = 6000;
const Propose = createContext<(request: Request) => void>(() => {});

export function operatorName(): string {
  return localStorage.getItem('operator') ?? '';
}

/** `until` leaves out the dead letters that are newer than those on the page. */
export function selectionOf(groups: readonly DeadLetterGroup[], filter: Query = {}): Scope {
  const newest = groups.map((group) => group.newest).toSorted();
  return {
    filter: { ...filter, until: newest.at(-1) },
    count: sum(groups.map((group) => group.available)),
    undiscardable: sum(groups.map((group) => group.undiscardable)),
  };
}

export function RepairButton(props: Request & { primary?: boolean; children?: ReactNode }): ReactNode {
  const propose = use(Propose);
  if (use(ReadOnly)) return null;
  return (
    <button
      className={props.primary ? 'primary' : ''}
      disabled={props.count <= (props.action === 'discard' ? props.undiscardable : 0)}
      onClick={() => propose(props)}
    >
      {props.children ?? sentence(props.action)}
    </button>
  );
}

/** The dialog lives above the page, so that live updates cannot change what is being confirmed. */
export function RepairProvider({ children }: { children: ReactNode }): ReactNode {
  const [request, setRequest] = useState<Request>();
  const [answer, setAnswer] = useState<RepairAnswer>();
  useEffect(() => {
    const timer = setTimeout(() => setAnswer(undefined), TOAST_MS);
    return () => clearTimeout(timer);
  }, [answer]);
  return (
    <Propose value={setRequest}>
      {children}
      {request && (
        <RepairDialog request={request} onAnswer={setAnswer} onClose={() => setRequest(undefined)} />
      )}
      {answer && (
        <p className="toast" role="status">
          {answer.repair
            ? `Asked to ${answer.repair.action} ${count(answer.accepted, 'dead letter')}.`
            : `Nothing was done. ${NONE_LEFT}`}{' '}
          <a
            href={linkTo('repairs', { id: answer.repair?.id.toString() })}
            onClick={() => setAnswer(undefined)}
          >
            {answer.repair ? 'See what becomes of them' : 'See repairs'}
          </a>
        </p>
      )}
    </Propose>
  );
}

/** It asks the console to fix which dead letters are meant, shows those, and acts on no others. */
function RepairDialog(props: {
  request: Request;
  onAnswer: (answer: RepairAnswer) => void;
  onClose: () => void;
}): ReactNode {
  const { action, id, filter: shown } = props.request;
  const [filter] = useState(() => (id ? { id } : shown));
  const dialog = useRef<HTMLDialogElement>(null);
  const [selection, setSelection] = useState<Selection>();
  const [by, setBy] = useState(operatorName);
  const [rate, setRate] = useState(String(DEFAULT_RATE));
  const [state, setState] = useState<{ isSending?: boolean; error?: string }>({});
  useEffect(() => dialog.current?.showModal(), []);
  useEffect(() => {
    let isWanted = true;
    void ask<Selection>('dead-letters/selections', { filter: given(filter) }).then(({ data, failure }) => {
      if (!isWanted) return;
      setSelection(data);
      setState({ error: failure?.message });
    });
    return () => {
      isWanted = false;
    };
  }, [filter]);

  async function submit(event: FormEvent): Promise<void> {
    event.preventDefault();
    if (!selection) return;
    setState({ isSending: true });
    localStorage.setItem('operator', by);
    const body = { by, filter: given(filter), selection: selection.id, rate: Number(rate) };
    const { data, failure } = await ask<RepairAnswer>(`dead-letters/${action}`, body);
    setState({ error: failure?.message });
    if (!data) return;
    props.onAnswer(data);
    dialog.current?.close();
    refreshNow();
  }

  const total = selection?.available ?? 0;
  const title = `${sentence(action)} ${selection ? count(total, 'dead letter') : 'dead letters'}`;
  return (
    <dialog ref={dialog} onClose={props.onClose} aria-label={title}>
      <form onSubmit={(event) => void submit(event)}>
        <h2>{title}?</h2>
        <p className="muted">
          {action === 'redrive'
            ? 'Each goes back to its handler under the same event id, so nothing takes effect twice. Mend the cause first, or they will fail again.'
            : 'Their handlers will never see them, and this cannot be taken back. A saga that waits for one is cancelled at its deadline.'}
        </p>
        {selection &&
          warningsFor(props.request, selection).map((warning) => (
            <p key={warning} className="banner warn" role="status">
              {warning}
            </p>
          ))}
        <Facts
          of={{ Service: shown.participant, Handler: shown.handler, Cause: shown.cause, Saga: shown.sagaId }}
        />
        <label>
          Your name, for the record
          <input value={by} maxLength={100} onChange={(event) => setBy(event.target.value)} />
        </label>
        {total > 1 && (
          <label>
            Per second{Number(rate) > 0 && ` (about ${duration((total / Number(rate)) * 1000)} in all)`}
            <input
              type="number"
              required
              min={1}
              max={5000}
              value={rate}
              onChange={(event) => setRate(event.target.value)}
            />
          </label>
        )}
        {state.error && (
          <p className="banner bad" role="alert">
            {state.error}
          </p>
        )}
        <div className="actions">
          <button type="button" onClick={() => dialog.current?.close()}>
            Cancel
          </button>
          <button
            className={action === 'redrive' ? 'primary' : 'danger'}
            disabled={total === 0 || state.isSending}
          >
            {title}
          </button>
        </div>
      </form>
    </dialog>
  );
}

function given(filter: Query): Query {
  return Object.fromEntries(Object.entries(filter).filter(([, value]) => value));
}

function warningsFor({ action, count: onPage }: Request, selection: Selection): string[] {
  const { available, queuedBy, undiscardable, failedAgain, unreadable } = selection;
  const queued = queuedBy.map(
    (earlier) =>
      `A ${earlier.action} of ${count(earlier.count, 'dead letter')} by ${earlier.requestedBy} is already queued. ` +
      `It cannot be taken back, and its service will carry it out first. This ${action} will then find nothing to do.`,
  );
  if (available === 0) return [`There are none left to ${action}. ${NONE_LEFT}`, ...queued];
  const some = (amount: number, words: string): string[] =>
    amount > 0 ? [`${count(amount, 'dead letter')} ${words}`] : [];
  return [
    ...(available === onPage
      ? []
      : [`The page showed ${number(onPage)}, and there are now ${number(available)}.`]),
    ...queued,
    ...(action === 'discard'
      ? some(undiscardable, 'will stay open, since their sagas may need them in order to end.')
      : [
          ...some(failedAgain, 'failed again after an earlier redrive.'),
          ...some(unreadable, 'will fail again, since no redrive can make such a record readable.'),
        ]),
  ];
}
