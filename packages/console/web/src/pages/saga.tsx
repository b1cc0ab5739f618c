import type { ReactNode } from 'react';
import { type Saga, useLive } from '../api.ts';
import { between, count, duration } from '../format.ts';
import { Badge, Facts, Loaded, Moment, Section, Status } from '../parts/basics.tsx';
import { Actions } from '../parts/dead-letter.tsx';
import { HOLDUPS, Owes, withoutIdleDeadline } from '../parts/incidents.tsx';
import { Asks, BranchPicker, PHASES } from '../parts/plan.tsx';
import { UNDISCARDABLE } from '../parts/repair-dialog.tsx';
import { Timeline } from '../parts/timeline.tsx';
import { linkTo, withQuery } from '../route.ts';

export function SagaPage({ id, flow, branch }: { id: string; flow?: string; branch?: string }): ReactNode {
  // A browser reads "." and ".." as steps of a path.
  const answer = useLive<Saga>(
    /^\.\.?$/.test(id)
      ? withQuery('saga', { id, flow, branch })
      : withQuery(`sagas/${encodeURIComponent(id)}`, { flow, branch }),
  );
  return (
    <Loaded answer={answer}>
      {(saga) => (
        <>
          <div className="heading">
            <h1>
              <span className="id">{saga.id}</span> <Status status={saga.status} />
            </h1>
          </div>
          <Facts
            of={{
              Flow: saga.flow,
              Started: <Moment time={saga.startedAt} />,
              [saga.endedAt ? 'Took' : 'Running for']: between(saga.startedAt, saga.endedAt),
              Ending: saga.ending !== saga.status && saga.ending,
              Reason: saga.reason,
              'Same id in': saga.namesakes.length > 0 && <Namesakes saga={saga} />,
              ...(saga.phase && { [PHASES[saga.phase].label]: PHASES[saga.phase].means }),
            }}
          />
          {saga.holdups.length > 0 && (
            <Section title="Waiting on">
              <Holdups saga={saga} />
            </Section>
          )}
          {saga.asks.length > 0 && (
            <Section title="Plan">
              <Asks asks={saga.asks} />
            </Section>
          )}
          <Section
            title="Timeline"
            aside={
              saga.branches ? (
                <BranchPicker id={id} flow={flow} isChosen={!!branch} {...saga.branches} />
              ) : (
                <span className="muted">Open a row for its payload or error</span>
              )
            }
          >
            <Timeline saga={saga} />
          </Section>
        </>
      )}
    </Loaded>
  );
}

function Namesakes({ saga: { id, namesakes } }: { saga: Saga }): ReactNode {
  return namesakes.map(({ flow, status }) => (
    <div key={flow}>
      <a href={linkTo('saga', { id, flow })}>{flow}</a> <Status status={status} />
    </div>
  ));
}

function Holdups({ saga }: { saga: Saga }): ReactNode {
  const deadline = saga.holdups.find(({ work }) => work === 'deadline')?.dueAt;
  return (
    <ul className="card rows">
      {withoutIdleDeadline(saga.holdups).map((holdup, index) => {
        const { participant, handler, state, stuck, since, work, problem } = holdup;
        const dueAt = [holdup.dueAt, deadline].filter((time) => time !== undefined).toSorted()[0];
        const amount = holdup.askCount ?? 1;
        const filter = { participant, handler, sagaId: saga.id };
        const selection = {
          ...(amount > 1
            ? { filter: { ...filter, cause: holdup.cause } }
            : { id: problem?.deadLetterId, filter }),
          count: amount,
          undiscardable: problem?.undiscardable ? amount : 0,
        };
        return (
          <li key={index}>
            <div className="what">
              <p className="title">
                <Owes {...holdup} />{' '}
                {(stuck || problem) && <Badge tone={HOLDUPS[state].tone}>{HOLDUPS[state].label}</Badge>}
              </p>
              {problem && <p className="cause">{problem.cause.message}</p>}
              <p className="muted">
                In {handler}, for {between(since)}.{problem && triesOf(problem)}
                {!problem && work === 'resolve' && ` It awaits a verdict from outside, ${patienceOf(dueAt)}.`}
                {!problem &&
                  work === 'deadline' &&
                  dueAt &&
                  (hasPassed(dueAt)
                    ? ' Its time has run out, and its origin has not acted.'
                    : ` No step is left to run, so its deadline ends it in ${until(dueAt)}.`)}
                {problem?.undiscardable && ` ${UNDISCARDABLE}`}
              </p>
            </div>
            {problem?.deadLetterId && <Actions scope={selection} kind={problem.cause.kind} />}
          </li>
        );
      })}
    </ul>
  );
}

/** A service reports every attempt, but only some of its lookups and of its tries during an outage. */
function triesOf({ state, attempts, findingOut, cause, nextAt }: Saga['problems'][number]): string {
  if (findingOut)
    return ` ${count(attempts, 'call')} so far, with no verdict. It keeps asking what became of the last.`;
  const made =
    attempts > 0 ? ` ${count(attempts, 'attempt')}${state === 'dead-letter' ? '' : ' so far'}.` : '';
  if (!nextAt) return made;
  if (cause.kind === 'unavailable') return `${made} It keeps trying while the outage lasts.`;
  return !hasPassed(nextAt)
    ? `${made} The next is in ${until(nextAt)}.`
    : `${made} The next was due ${between(nextAt)} ago.`;
}

function patienceOf(dueAt: string | undefined): string {
  if (!dueAt) return 'however long that takes';
  return hasPassed(dueAt) ? `and its time ran out ${between(dueAt)} ago` : `for up to ${until(dueAt)} more`;
}

function hasPassed(time: string): boolean {
  return Date.parse(time) <= Date.now();
}

function until(time: string): string {
  return duration(Date.parse(time) - Date.now());
}
