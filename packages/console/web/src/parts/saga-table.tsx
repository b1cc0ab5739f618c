import type { ReactNode } from 'react';
import type { SagaSummary } from '../api.ts';
import { between, number } from '../format.ts';
import { linkTo } from '../route.ts';
import { Badge, Moment, Status } from './basics.tsx';
import { HOLDUPS, Owes, withoutIdleDeadline } from './incidents.tsx';
import { PHASES } from './plan.tsx';

const SHOWN_HOLDUPS = 3;

export function SagaTable({ sagas, byEnd }: { sagas: readonly SagaSummary[]; byEnd: boolean }): ReactNode {
  return (
    <div className="card sagas">
      <table>
        <thead>
          <tr>
            {['Saga', 'Flow', 'Status', 'Detail', byEnd ? 'Ended' : 'Started', 'Took'].map((title) => (
              <th key={title}>{title}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {sagas.map(({ id, flow, status, phase, holdups, reason, startedAt, endedAt }) => (
            <tr key={id}>
              <td className="saga">
                <a className="id" data-row href={linkTo('saga', { id })}>
                  {id}
                </a>
              </td>
              <td className="of">
                <span>{flow}</span>
              </td>
              <td className="status">
                <Status status={status} />
                {phase && phase !== 'unwinding' && <p className="muted">{PHASES[phase].label}</p>}
              </td>
              <td className="detail">
                {holdups.length > 0 ? (
                  <Holdups holdups={holdups} />
                ) : (
                  reason && <p className="muted">{reason}</p>
                )}
              </td>
              <td className="when">
                <Moment time={(byEnd && endedAt) || startedAt} />
              </td>
              <td className={endedAt ? 'took' : 'took muted'}>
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

function Holdups({ holdups }: Pick<SagaSummary, 'holdups'>): ReactNode {
  const telling = withoutIdleDeadline(holdups).toSorted((a, b) => Number(b.stuck) - Number(a.stuck));
  const more = telling.length - SHOWN_HOLDUPS;
  return (
    <>
      {telling.slice(0, SHOWN_HOLDUPS).map((holdup, index) => (
        <p key={index}>
          <Owes {...holdup} />{' '}
          {holdup.stuck && <Badge tone={HOLDUPS[holdup.state].tone}>{HOLDUPS[holdup.state].label}</Badge>}
          {holdup.cause && <small className="muted">{holdup.cause}</small>}
        </p>
      ))}
      {more > 0 && <p className="muted">and {number(more)} more</p>}
    </>
  );
}
