import type { ReactNode } from 'react';
import { type SagaCounts, type SagaPage, useLive } from '../api.ts';
import { number, sentence, TIME_ZONE } from '../format.ts';
import { Empty, Loaded, STATUS_TONES } from '../parts/basics.tsx';
import { Chips } from '../parts/chips.tsx';
import { Pager } from '../parts/pager.tsx';
import { SagaTable } from '../parts/saga-table.tsx';
import { TimeField } from '../parts/time-field.tsx';
import { go, linkTo, type Query, withQuery } from '../route.ts';

const TABS = ['all', 'stuck', ...Object.keys(STATUS_TONES)] as (keyof SagaCounts)[];

interface ListProps {
  readonly query: Query;
  readonly link: (change: Query) => string;
}

export function SagasPage({ query }: { query: Query }): ReactNode {
  const answer = useLive<SagaPage>(withQuery('sagas', query));
  const link = (change: Query): string => linkTo('sagas', { ...query, after: null, before: null, ...change });
  // No tab stands for both, so an address that has both shows them as filters.
  const chips = query.status && query.stuck ? query : { ...query, status: null, stuck: null };
  return (
    <>
      <div className="heading">
        <h1>Sagas</h1>
        <Period query={query} link={link} />
      </div>
      <Tabs query={query} link={link} />
      <Chips query={chips} link={link} />
      <Loaded answer={answer}>
        {(page) => (
          <>
            {page.items.length > 0 ? (
              <SagaTable sagas={page.items} byEnd={query.time === 'ended'} />
            ) : (
              <NoSagas query={query} />
            )}
            <Pager page={page} query={query} link={link} />
          </>
        )}
      </Loaded>
    </>
  );
}

function Period({ query, link }: ListProps): ReactNode {
  return (
    <div className="period" role="group" aria-label="Period">
      <select
        aria-label="List by"
        value={query.time ?? 'started'}
        onChange={({ target }) => go(link({ time: target.value === 'ended' ? 'ended' : null }))}
      >
        <option value="started">Started</option>
        <option value="ended">Ended</option>
      </select>
      <TimeField label="from" value={query.from} link={(from) => link({ from })} />
      <TimeField label="before" value={query.to} link={(to) => link({ to })} />
      <span className="muted zone">{TIME_ZONE}</span>
      {(query.from || query.to) && <a href={link({ from: null, to: null })}>Any time</a>}
    </div>
  );
}

function Tabs({ query, link }: ListProps): ReactNode {
  const filter = { ...query, status: null, stuck: null, after: null, before: null };
  const counts = useLive<SagaCounts>(withQuery('saga-counts', filter)).data;
  return (
    <nav className="tabs" aria-label="Status">
      {TABS.map((tab) => {
        const status = tab in STATUS_TONES ? tab : undefined;
        const stuck = tab === 'stuck' ? 'true' : undefined;
        const size = counts?.[tab];
        return (
          <a
            key={tab}
            href={link({ status, stuck })}
            aria-current={query.status === status && query.stuck === stuck}
          >
            {sentence(tab)}{' '}
            {size && (
              <span className="muted">
                {number(size.count)}
                {!size.isExact && '+'}
              </span>
            )}
          </a>
        );
      })}
    </nav>
  );
}

function NoSagas({ query }: { query: Query }): ReactNode {
  if (Object.keys(query).length === 0)
    return <Empty title="No sagas yet">Sagas appear here as soon as their first event reaches Kafka.</Empty>;
  return (
    <Empty title="No saga matches">
      <a href={linkTo('sagas')}>See all sagas</a>
    </Empty>
  );
}
