import type { ReactNode } from 'react';
import { type Overview, type SagaSummary, useFailure } from '../api.ts';
import { type Doubt, useDoubts } from '../doubts.ts';
import { count, number, sentence, sum } from '../format.ts';
import { Badge, Empty, Section, STATUS_TONES } from '../parts/basics.tsx';
import { FlowGraph } from '../parts/flow-graph.tsx';
import { Incidents } from '../parts/incidents.tsx';
import { Losses } from '../parts/losses.tsx';
import { RepairButton, selectionOf } from '../parts/repair-dialog.tsx';
import { linkTo } from '../route.ts';
import { RepairRows } from './repairs.tsx';

const STATUSES = Object.keys(STATUS_TONES) as SagaSummary['status'][];

export function OverviewPage({ overview }: { overview: Overview }): ReactNode {
  const { flows, participants, stuck, openDeadLetters, repairs, losses } = overview;
  const doubts = useDoubts();
  const isStale = useFailure() !== undefined;
  if (participants.length === 0) {
    return (
      <Empty title="No service has announced itself yet">
        Start a participant on this Kafka cluster. Its flow and its sagas then appear here by themselves.
      </Empty>
    );
  }
  const everything = selectionOf(overview.deadLetters);
  return (
    <>
      <div className="heading">
        <h1>{headlineOf(overview, doubts)}</h1>
        {openDeadLetters > 0 && (
          <div className="aside">
            <a href={linkTo('dead-letters')}>{count(openDeadLetters, 'dead letter')}</a>
            <RepairButton action="redrive" {...everything}>
              Redrive all
            </RepairButton>
          </div>
        )}
      </div>
      {losses.length > 0 && <Losses losses={losses} />}
      {stuck.length > 0 && <Incidents overview={overview} />}
      {repairs.length > 0 && <RepairRows repairs={repairs} />}
      <div className="tiles">
        {STATUSES.map((status) => (
          <a key={status} className={`card tile ${STATUS_TONES[status]}`} href={linkTo('sagas', { status })}>
            <span>{sentence(status)}</span>
            <b>{number(overview.counts[status])}</b>
          </a>
        ))}
      </div>
      {flows.map((flow) => (
        <Section
          key={flow.name}
          title={`The ${flow.name} flow`}
          aside={
            <a href={linkTo('sagas', { flow: flow.name })}>
              Version {flow.version} · {count(sum(Object.values(flow.counts)), 'saga')}
            </a>
          }
        >
          <FlowGraph flow={flow} />
        </Section>
      ))}
      <Section title="Consumer lag">
        <div className="tiles">
          {participants.map(({ name, consumerGroup, lag, lateSince }) => (
            <div key={name} className="card service" title={`Consumer group ${consumerGroup}`}>
              <strong>{name}</strong>
              {lag === null || isStale ? (
                <Badge tone="quiet">Unknown</Badge>
              ) : (
                <Badge tone={lateSince ? 'bad' : lag > 0 ? 'warn' : 'good'}>
                  {lag > 0 ? `${number(lag)} unread` : 'Up to date'}
                </Badge>
              )}
            </div>
          ))}
        </div>
      </Section>
    </>
  );
}

function headlineOf({ stuckSagas, openDeadLetters, losses }: Overview, doubts: readonly Doubt[]): string {
  const [one, many] = doubts.every(({ isFresh }) => isFresh) ? ['is', 'are'] : ['looks', 'look'];
  if (stuckSagas > 0) return `${count(stuckSagas, 'saga')} ${stuckSagas === 1 ? one : many} stuck`;
  if (doubts.length > 0) return 'Cannot tell whether any saga is stuck';
  if (openDeadLetters > 0) return `${count(openDeadLetters, 'dead letter')} to redrive or discard`;
  return losses.some(({ type }) => type === 'records-lost') ? 'Kafka has lost records' : 'No saga is stuck';
}
