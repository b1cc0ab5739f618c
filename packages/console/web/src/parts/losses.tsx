import type { ReactNode } from 'react';
import type { Overview } from '../api.ts';
import { between, number } from '../format.ts';

export function Losses({ losses }: Pick<Overview, 'losses'>): ReactNode {
  return (
    <ul className="card rows">
      {losses.map(({ type, participant, topics, records, time }) => {
        const unread = type === 'records-lost';
        return (
          <li className={`incident ${unread ? 'bad' : 'warn'}`} key={`${type} ${participant}`}>
            <span className="size">
              <b>{number(unread ? records : topics.length)}</b> {unread ? 'lost' : 'read again'}
            </span>
            <div className="what">
              <p className="title">
                <strong>{participant}</strong> {unread ? 'missed records' : 'lost its offsets'}
              </p>
              <p className="cause">{topics.join(', ')}</p>
              <p className="muted">
                Found {between(time)} ago.{' '}
                {unread
                  ? 'Kafka had removed them. The sagas that they belong to cannot go on until they are sent again.'
                  : 'It reads these topics again from their start, and skips what it has handled.'}
              </p>
            </div>
          </li>
        );
      })}
    </ul>
  );
}
