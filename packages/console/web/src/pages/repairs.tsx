import type { ReactNode } from 'react';
import { type Page, type Repair, useLive } from '../api.ts';
import { count, number, sentence } from '../format.ts';
import { Badge, Empty, Loaded, Moment, Pager } from '../parts/basics.tsx';
import { linkTo, type Query, withQuery } from '../route.ts';

export function RepairsPage({ query: { after } }: { query: Query }): ReactNode {
  const answer = useLive<Page<Repair>>(withQuery('repairs', { after }));
  return (
    <>
      <div className="heading">
        <h1>Repairs</h1>
      </div>
      <Loaded answer={answer}>
        {({ items, next }) =>
          items.length === 0 ? (
            <Empty title="No repairs yet">
              Each redrive and discard is recorded here: who asked, when, and how far it has got.
            </Empty>
          ) : (
            <>
              <RepairRows repairs={items} />
              <Pager
                first={!!after && linkTo('repairs')}
                next={next !== null && linkTo('repairs', { after: next })}
              />
            </>
          )
        }
      </Loaded>
    </>
  );
}

export function RepairRows({ repairs }: { repairs: readonly Repair[] }): ReactNode {
  return (
    <ul className="card rows" aria-label="Repairs">
      {repairs.map(({ id, action, filter, requestedBy, requestedAt, rate, total, sent, done, refused }) => (
        <li key={id}>
          <div className="what">
            <p className="title">
              <strong>
                {sentence(action)} {count(total, 'dead letter')}
              </strong>
              <Badge tone={refused > 0 ? 'bad' : done < total ? 'busy' : 'good'}>
                {done + refused === total
                  ? refused > 0
                    ? `${number(refused)} refused, and left open`
                    : 'Done'
                  : sent < total
                    ? `Sending ${number(rate)} a second`
                    : 'Waiting for the service'}
              </Badge>
            </p>
            <p className="muted">
              {[filter.id, filter.participant, filter.handler, filter.sagaId, filter.cause]
                .filter(Boolean)
                .join(' · ') || 'All that were open'}
            </p>
            <p className="muted">
              <Moment time={requestedAt} />, by {requestedBy}
            </p>
          </div>
          <label className="progress">
            {number(sent)} sent, {number(done)} taken up
            <progress value={done} max={total} />
          </label>
        </li>
      ))}
    </ul>
  );
}
