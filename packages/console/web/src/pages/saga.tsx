import type { ReactNode } from 'react';
import { type Saga, useLive } from '../api.ts';
import { between, count, duration } from '../format.ts';
import { Badge, Facts, Loaded, Moment, Section, Status } from '../parts/basics.tsx';
import { HOLDUPS, Owes } from '../parts/incidents.tsx';
import { RepairButton } from '../parts/repair-dialog.tsx';
import { Timeline } from '../parts/timeline.tsx';

export function SagaPage({ id }: { id: string }): ReactNode {
  const answer = useLive<Saga>(`sagas/${encodeURIComponent(id)}`);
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
            }}
          />
          {saga.holdups.length > 0 && (
            <Section title="Waiting on">
              <Holdups saga={saga} />
            </Section>
          )}
          <Section
            title="Timeline"
            aside={<span className="muted">Open a row for its payload or error</span>}
          >
            <Timeline saga={saga} />
          </Section>
        </>
      )}
    </Loaded>
  );
}

function Holdups({ saga }: { saga: Saga }): ReactNode {
  return (
    <ul className="card rows">
      {saga.holdups.map((holdup, index) => {
        const { participant, handler, state, stuck, since } = holdup;
        // The holdups that are failures come first, in the order of their problems.
        const problem = saga.problems[index];
        const wait = saga.waitingOn.find((one) => one.participant === participant && one.handler === handler);
        const selection = {
          id: problem?.deadLetterId,
          filter: { participant, handler, sagaId: saga.id },
          count: 1,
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
                In {handler}, for {between(since)}.
                {problem && ` ${count(problem.attempts, 'attempt')} so far.`}
                {problem?.nextAt && ` The next is in ${until(problem.nextAt)}.`}
                {wait?.work === 'resolve' &&
                  ` It awaits a verdict from outside, for up to ${until(wait.dueAt)} more.`}
                {wait?.work === 'deadline' &&
                  ` No step is left to run, so its deadline ends it in ${until(wait.dueAt)}.`}
              </p>
            </div>
            {selection.id && (
              <div className="actions">
                <RepairButton action="discard" {...selection} />
                <RepairButton action="redrive" primary {...selection} />
              </div>
            )}
          </li>
        );
      })}
    </ul>
  );
}

function until(time: string): string {
  return duration(Date.parse(time) - Date.now());
}
