import type { ReactNode } from 'react';
import type { Incident, Overview, SagaSummary } from '../api.ts';
import { between, count, number } from '../format.ts';
import { linkTo, type Query } from '../route.ts';
import { Badge, type Tone } from './basics.tsx';
import { BestAction, Example, whyDiscard } from './dead-letter.tsx';
import { selectionOf } from './repair-dialog.tsx';

export const HOLDUPS: Record<Incident['state'], { label: string; tone: Tone }> = {
  'dead-letter': { label: 'Dead letter', tone: 'bad' },
  stuck: { label: 'Stuck', tone: 'bad' },
  retrying: { label: 'Retrying', tone: 'warn' },
  silent: { label: 'No answer', tone: 'warn' },
};

/** An origin does this work on an ask's answer, and not for that ask. */
const AFTER_AN_ANSWER = ['advance', 'complete', 'cancel', 'deadline'];

/** Work that may emit no event, in the words before and after its handler's name. */
const UNSEEN_WORK: Record<string, [string, string]> = {
  answer: ['has yet to say whether', ' ran'],
  'find-out': ['has yet to find out whether', ' took effect'],
  confirm: ['has yet to confirm', ''],
};

export function Owes({
  participant,
  handler,
  owes,
  asks,
  askCount,
  work,
}: Pick<
  SagaSummary['holdups'][number],
  'participant' | 'handler' | 'owes' | 'asks' | 'askCount' | 'work'
>): ReactNode {
  const more = (askCount ?? 0) - (asks?.length ?? 0);
  const [before, after] = owes ? ['owes'] : (UNSEEN_WORK[work ?? ''] ?? ['cannot finish']);
  return (
    <>
      <strong>{participant}</strong> {before} <code>{owes ?? handler}</code>
      {after}
      {asks && (
        <>
          {' '}
          {AFTER_AN_ANSWER.includes(work ?? '') ? 'after' : 'for'} <code>{asks.join(', ')}</code>
          {more > 0 && ` and ${number(more)} more`}
        </>
      )}
    </>
  );
}

export function Incidents({ overview }: { overview: Overview }): ReactNode {
  return (
    <ul className="card rows">
      {overview.stuck.map((incident) => {
        const { state, participant, handler, owes, cause, sagas } = incident;
        const filter = { participant, handler, cause };
        const groups = overview.deadLetters.filter(
          (group) => group.participant === participant && group.handler === handler && group.cause === cause,
        );
        const letters = state === 'dead-letter' ? groups[0] : undefined;
        return (
          <li
            className={`incident ${HOLDUPS[state].tone}`}
            key={JSON.stringify([state, owes, incident.work, filter])}
          >
            <a className="size" data-row href={linkTo('sagas', sagasOf(incident))}>
              <b>{number(sagas)}</b> {sagas === 1 ? 'saga' : 'sagas'}
            </a>
            <div className="what">
              <p className="title">
                <Owes {...incident} /> <Badge tone={HOLDUPS[state].tone}>{HOLDUPS[state].label}</Badge>
              </p>
              {letters ? <Example group={letters} /> : cause && <p className="cause">{cause}</p>}
              <p className="muted">
                In {handler}, for {between(incident.since)}.{' '}
                {whyDiscard(letters?.kind) ?? adviceFor(incident, overview)}
                {(incident.askCount ?? 0) > sagas && ` It concerns ${count(incident.askCount ?? 0, 'ask')}.`}
                {incident.holdsUpUndos && ' The undos of all earlier steps wait behind it.'}
              </p>
            </div>
            <div className="actions">
              <a className="button" href={linkTo('saga', { id: incident.exampleSagaId })}>
                See one
              </a>
              {state === 'dead-letter' && (
                <BestAction scope={selectionOf(groups, filter)} kind={letters?.kind} isCounted />
              )}
            </div>
          </li>
        );
      })}
    </ul>
  );
}

/** It names all that sets an incident apart from the others, with `-` for what it lacks. */
function sagasOf({ state, participant, handler, owes, work, cause }: Incident): Query {
  return {
    stuck: 'true',
    state,
    participant,
    handler,
    ...(owes ? { owes } : { owes: '-', work: work ?? '-' }),
    cause: state === 'silent' ? null : cause || '-',
  };
}

function adviceFor({ state, participant }: Incident, { tracker, participants }: Overview): string {
  if (state === 'dead-letter') return 'It has stopped trying: mend the cause, then redrive.';
  if (state !== 'silent') return 'It keeps trying, and goes on by itself once the cause is mended.';
  if (!tracker.current) return 'Its answer may be among the records that the console has yet to read.';
  const lag = participants.find(({ name }) => name === participant)?.lag;
  return lag
    ? `It has ${count(lag, 'unread event')} and reports no failure, so it is down or behind.`
    : 'It reports no failure. Check that it is running, and can reach Kafka and the registry.';
}

/** A deadline that is yet to come says little, beside a step that the saga waits for. */
export function withoutIdleDeadline<Holdup extends SagaSummary['holdups'][number]>(
  holdups: readonly Holdup[],
): Holdup[] {
  return holdups.filter(({ work, stuck }) => work !== 'deadline' || stuck || holdups.length === 1);
}
