import type { ReactNode } from 'react';
import { type Overview, type Page, type SagaSummary, useLive } from '../api.ts';
import { between, number, sentence, sum } from '../format.ts';
import { Badge, Empty, Loaded, Moment, Pager, Status } from '../parts/basics.tsx';
import { Chips } from '../parts/chips.tsx';
import { HOLDUPS, Owes, withoutIdleDeadline } from '../parts/incidents.tsx';
import { PHASES } from '../parts/plan.tsx';
import { TimeField } from '../parts/time-field.tsx';
import { go, linkTo, type Query, withQuery } from '../route.ts';
import { STATUSES } from './overview.tsx';

export function SagasPage({ query, overview }: { query: Query; overview: Overview }): ReactNode {
  const answer = useLive<Page<SagaSummary>>(withQuery('sagas', query));
  const link = (change: Query): string => linkTo('sagas', { ...query, after: null, ...change });
  const flows = overview.flows.filter(({ name }) => !query.flow || name === query.flow);
  const tabs: { title: string; size?: number; status?: string; stuck?: string }[] = [
    { title: 'All' },
    { title: 'Stuck', stuck: 'true', size: overview.stuckSagas },
    ...STATUSES.map((status) => ({
      title: sentence(status),
      status,
      size: sum(flows.map(({ counts }) => counts[status])),
    })),
  ];
  return (
    <>
      <div className="heading">
        <h1>Sagas</h1>
        <div className="aside">
          <TimeField label="Started from" value={query.from} onChange={(from) => go(link({ from }))} />
          <TimeField label="to" value={query.to} onChange={(to) => go(link({ to }))} />
        </div>
      </div>
      <nav className="tabs" aria-label="Status">
        {tabs.map(({ title, size, status, stuck }) => (
          <a
            key={title}
            href={link({ status, stuck })}
            aria-current={query.status === status && query.stuck === stuck}
          >
            {title} {size !== undefined && <span className="muted">{number(size)}</span>}
          </a>
        ))}
      </nav>
      <Chips query={query} link={link} />
      <Loaded answer={answer}>
        {({ items, next }) => (
          <>
            {items.length > 0 ? (
              <SagaTable sagas={items} />
            ) : (
              <Empty title="No saga matches">
                Sagas appear here as soon as their first event reaches Kafka.
              </Empty>
            )}
            <Pager first={!!query.after && link({})} next={next !== null && link({ after: next })} />
          </>
        )}
      </Loaded>
    </>
  );
}

function SagaTable({ sagas }: { sagas: readonly SagaSummary[] }): ReactNode {
  return (
    <div className="card scroller">
      <table>
        <thead>
          <tr>
            {['Saga', 'Flow', 'Status', 'Detail', 'Started', 'Took'].map((title) => (
              <th key={title}>{title}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {sagas.map(({ id, flow, status, phase, holdups, reason, startedAt, endedAt }) => (
            <tr key={id}>
              <td>
                <a className="id" data-row href={linkTo('saga', { id })}>
                  {id}
                </a>
              </td>
              <td>{flow}</td>
              <td>
                <Status status={status} />
                {phase && phase !== 'unwinding' && <p className="muted">{PHASES[phase].label}</p>}
              </td>
              <td className="wide">
                {withoutIdleDeadline(holdups)
                  .slice(0, 3)
                  .map((holdup, index) => (
                    <p key={index} title={holdup.cause ?? undefined}>
                      <Owes {...holdup} />{' '}
                      {holdup.stuck && (
                        <Badge tone={HOLDUPS[holdup.state].tone}>{HOLDUPS[holdup.state].label}</Badge>
                      )}
                    </p>
                  ))}
                {holdups.length === 0 && <span className="muted">{reason}</span>}
              </td>
              <td>
                <Moment time={startedAt} />
              </td>
              <td className={endedAt ? '' : 'muted'}>
                {between(startedAt, endedAt)}
                {!endedAt && ' so far'}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
