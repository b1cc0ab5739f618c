import { type ReactNode, use, useState } from 'react';
import { ReadOnly } from '../access.ts';
import {
  ask,
  type Page,
  refreshNow,
  type Repair,
  type RepairedLetter,
  type RepairPage,
  useLive,
} from '../api.ts';
import { count, number, sentence } from '../format.ts';
import { Badge, Empty, Loaded, Moment, Section, Status, type Tone } from '../parts/basics.tsx';
import { type Outcome, OutcomeCounts, OUTCOMES, outcomesIn } from '../parts/outcomes.tsx';
import { Pager } from '../parts/pager.tsx';
import { operatorName } from '../parts/repair-dialog.tsx';
import { linkTo, type Query, withQuery } from '../route.ts';

export function RepairsPage({ query }: { query: Query }): ReactNode {
  return query.id ? <OneRepair id={query.id} query={query} /> : <AllRepairs query={query} />;
}

function AllRepairs({ query }: { query: Query }): ReactNode {
  const { after, before } = query;
  const answer = useLive<RepairPage>(withQuery('repairs', { after, before }));
  return (
    <>
      <div className="heading">
        <h1>Repairs</h1>
      </div>
      {answer.data?.problem && (
        <p className="banner warn" role="status">
          <strong>Repairs that were made elsewhere may be missing.</strong> {answer.data.problem}
        </p>
      )}
      <Loaded answer={answer}>
        {(page) => (
          <>
            {page.items.length === 0 ? (
              <Empty title="No repairs yet">
                Each redrive and discard is recorded here: who asked, when, and what became of each dead
                letter.
              </Empty>
            ) : (
              <RepairRows repairs={page.items} />
            )}
            <Pager page={page} query={query} link={(change) => linkTo('repairs', change)} />
          </>
        )}
      </Loaded>
    </>
  );
}

function OneRepair({ id, query }: { id: string; query: Query }): ReactNode {
  const { outcome, after, before } = query;
  const path = `repairs/${encodeURIComponent(id)}`;
  const repair = useLive<Repair>(path);
  const letters = useLive<Page<RepairedLetter>>(
    withQuery(`${path}/dead-letters`, { outcome, after, before }),
  );
  const link = (change: Query): string => linkTo('repairs', { id, outcome, ...change });
  const chosen = OUTCOMES[outcome as Outcome] as (typeof OUTCOMES)[Outcome] | undefined;
  return (
    <>
      <div className="heading">
        <h1>Repair {id}</h1>
      </div>
      <Loaded answer={repair}>
        {(data) => (
          <>
            <RepairRows repairs={[data]} chosen={outcome ?? undefined} />
            <Section
              title={chosen ? sentence(chosen.words) : 'Each dead letter'}
              aside={chosen && <a href={link({ outcome: null })}>Show all</a>}
            >
              <Loaded answer={letters}>
                {(page) => (
                  <>
                    {page.items.length === 0 ? (
                      <Empty title="None to list">
                        {data.elsewhere &&
                          'Of a repair made elsewhere, only those with a command in Kafka are known.'}
                      </Empty>
                    ) : (
                      <ul className="card rows" aria-label="Dead letters">
                        {page.items.map((letter) => (
                          <Repaired key={letter.id} letter={letter} />
                        ))}
                      </ul>
                    )}
                    <Pager page={page} query={query} link={link} />
                  </>
                )}
              </Loaded>
            </Section>
          </>
        )}
      </Loaded>
    </>
  );
}

function Repaired({ letter }: { letter: RepairedLetter }): ReactNode {
  const { id, outcome, participant, handler, sagaId, sagaStatus, cause, settledBy } = letter;
  const { words, tone, meaning } = OUTCOMES[outcome];
  return (
    <li>
      <div className="what">
        <p className="title">
          {sagaId ? (
            <a className="id" data-row href={linkTo('saga', { id: sagaId })}>
              {sagaId}
            </a>
          ) : (
            <span className="id">Dead letter {id}</span>
          )}
          <Badge tone={tone}>{sentence(words)}</Badge>
        </p>
        {cause && <p className="cause">{cause.message}</p>}
        <p className="muted">
          {participant && `In ${participant}, ${handler}. `}
          {settledBy
            ? `A ${settledBy.action} by ${settledBy.requestedBy} came first, with the outcome: ${OUTCOMES[settledBy.outcome].words}.`
            : meaning}
        </p>
      </div>
      {sagaStatus && (
        <p className="muted">
          Saga now: <Status status={sagaStatus} />
        </p>
      )}
    </li>
  );
}

export function RepairRows({ repairs, chosen }: { repairs: readonly Repair[]; chosen?: string }): ReactNode {
  return (
    <ul className="card rows" aria-label="Repairs">
      {repairs.map((repair) => {
        const { id, action, requestedBy, requestedAt, total, stoppedBy, state, elsewhere } = repair;
        const { words, tone } = verdictOf(repair);
        return (
          <li key={id}>
            <div className="what">
              <p className="title">
                <a data-row href={linkTo('repairs', { id: String(id) })}>
                  <strong>
                    {sentence(action)} {count(total, 'dead letter')}
                  </strong>
                </a>
                <Badge tone={tone}>{words}</Badge>
              </p>
              <Subject repair={repair} />
              <p className="muted">
                <Moment time={requestedAt} />, by {requestedBy}
                {stoppedBy && `. Stopped by ${stoppedBy}`}
              </p>
              {state === 'stalled' && (
                <p className="cause">
                  {elsewhere
                    ? 'Whatever was sending it has gone quiet.'
                    : `${repair.problem ?? 'No command has reached Kafka for some seconds.'} It goes on by itself once it can, unless you stop it.`}
                </p>
              )}
            </div>
            <OutcomeCounts repair={repair} chosen={chosen} />
            {repair.outcomes.unsent > 0 && !elsewhere && <Stop id={id} />}
          </li>
        );
      })}
    </ul>
  );
}

function Subject({ repair: { filter, only, elsewhere } }: { repair: Repair }): ReactNode {
  const sagaId = only?.sagaId ?? filter.sagaId;
  const { participant, handler } = only ?? filter;
  const named = [participant, handler, filter.event, filter.cause, !sagaId && filter.id].filter(Boolean);
  if (!sagaId && named.length === 0) return !elsewhere && <p className="muted">All that were open</p>;
  return (
    <p className="muted">
      {sagaId && (
        <>
          Saga <a href={linkTo('saga', { id: sagaId })}>{sagaId}</a>
          {named.length > 0 && ' · '}
        </>
      )}
      {named.join(' · ')}
    </p>
  );
}

/** Green only when every dead letter got what was asked for. */
function verdictOf(repair: Repair): { words: string; tone: Tone } {
  const { action, state, rate, total, outcomes, waitingFor } = repair;
  if (state === 'stalled') return { words: 'Cannot send', tone: 'bad' };
  if (state === 'sending') return { words: `Sending ${number(rate)} a second`, tone: 'busy' };
  if (outcomes.queued > 0) return { words: `Waiting for ${waitingFor.join(', ')}`, tone: 'busy' };
  if (outcomes.retrying > 0) return { words: 'Failing again', tone: 'bad' };
  if (state === 'waiting') return { words: 'Running', tone: 'busy' };
  const wanted = action === 'redrive' ? 'mended' : 'discarded';
  if (outcomes[wanted] === total) return { words: sentence(wanted), tone: 'good' };
  const tone = outcomesIn(repair).some((outcome) => OUTCOMES[outcome].tone === 'bad') ? 'bad' : 'warn';
  if (outcomes.stopped > 0) return { words: 'Stopped', tone };
  if (outcomes[wanted] > 0) return { words: `Partly ${wanted}`, tone };
  if (outcomes['failed-again'] > 0) return { words: 'Failed again', tone };
  return { words: outcomes.unknown > 0 ? 'Outcome unknown' : 'No effect', tone };
}

function Stop({ id }: { id: number }): ReactNode {
  const [error, setError] = useState<string>();
  if (use(ReadOnly)) return null;
  async function stop(): Promise<void> {
    const { failure } = await ask(`repairs/${id}/stop`, { by: operatorName() });
    setError(failure?.message);
    refreshNow();
  }
  return (
    <>
      <div className="actions">
        <button
          title="Sends no more. Commands that are in Kafka already cannot be taken back."
          onClick={() => void stop()}
        >
          Stop
        </button>
      </div>
      {error && (
        <p className="banner bad" role="alert">
          It was not stopped. {error}
        </p>
      )}
    </>
  );
}
