import { createContext, type FormEvent, type ReactNode, use, useEffect, useRef, useState } from 'react';
import { ReadOnly } from '../access.ts';
import { ask, type DeadLetterGroup, refreshNow, type Repair, type RepairAnswer } from '../api.ts';
import { count, duration, sentence, sum } from '../format.ts';
import { linkTo, type Query } from '../route.ts';
import { Facts } from './basics.tsx';

/** Either one dead letter, or those that match a filter. */
export interface Selection {
  readonly id?: string;
  readonly filter: Query;
  readonly count: number;
  /** How many of them cannot be discarded. */
  readonly undiscardable: number;
}

type Request = Selection & { readonly action: Repair['action'] };

export const UNDISCARDABLE =
  "It cannot be discarded, since its saga may need it in order to end. Redrive or resolve it. If it is a plan's pivot, a cancel or the deadline can still halt it.";
const DEFAULT_RATE = 100;
const TOAST_MS = 6000;
const Propose = createContext<(request: Request) => void>(() => {});

/** `until` keeps the action to the dead letters that the operator has seen. */
export function selectionOf(groups: readonly DeadLetterGroup[], filter: Query = {}): Selection {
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
            : 'Nothing was left to do: someone has already asked.'}{' '}
          <a href={linkTo('repairs')}>See repairs</a>
        </p>
      )}
    </Propose>
  );
}

function RepairDialog(props: {
  request: Request;
  onAnswer: (answer: RepairAnswer) => void;
  onClose: () => void;
}): ReactNode {
  const { action, id, filter, count: total, undiscardable } = props.request;
  const dialog = useRef<HTMLDialogElement>(null);
  const [by, setBy] = useState(() => localStorage.getItem('operator') ?? '');
  const [rate, setRate] = useState(String(DEFAULT_RATE));
  const [state, setState] = useState<{ isSending?: boolean; error?: string }>({});
  useEffect(() => dialog.current?.showModal(), []);

  async function submit(event: FormEvent): Promise<void> {
    event.preventDefault();
    setState({ isSending: true });
    localStorage.setItem('operator', by);
    const { data, failure } = await (id
      ? ask<RepairAnswer>(`dead-letters/${encodeURIComponent(id)}/${action}`, { by })
      : ask<RepairAnswer>(`dead-letters/${action}`, { by, filter, rate: Number(rate) }));
    setState({ error: failure?.message });
    if (!data) return;
    props.onAnswer(data);
    dialog.current?.close();
    refreshNow();
  }

  const title = `${sentence(action)} ${count(total, 'dead letter')}`;
  return (
    <dialog ref={dialog} onClose={props.onClose} aria-label={title}>
      <form onSubmit={(event) => void submit(event)}>
        <h2>{title}?</h2>
        <p className="muted">
          {action === 'redrive'
            ? 'Each goes back to its handler under the same event id, so nothing takes effect twice. Mend the cause first, or they will fail again.'
            : 'Their handlers will never see them, and this cannot be taken back. A saga that waits for one is cancelled at its deadline.'}
        </p>
        {action === 'discard' && undiscardable > 0 && (
          <p className="banner warn">
            {count(undiscardable, 'dead letter')} will stay open, since their sagas may need them in order to
            end.
          </p>
        )}
        <Facts
          of={{
            Service: filter.participant,
            Handler: filter.handler,
            Cause: filter.cause,
            Saga: filter.sagaId,
          }}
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
          <button className={action === 'redrive' ? 'primary' : 'danger'} disabled={state.isSending}>
            {title}
          </button>
        </div>
      </form>
    </dialog>
  );
}
