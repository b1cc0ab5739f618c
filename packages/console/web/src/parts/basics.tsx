import type { ReactNode } from 'react';
import type { Answer, SagaSummary, TimelineItem } from '../api.ts';
import { useDoubts } from '../doubts.ts';
import { between, localTime, sentence, zoneAt } from '../format.ts';

export type Tone = 'good' | 'busy' | 'warn' | 'bad' | 'quiet';

export const STATUS_TONES: Record<SagaSummary['status'], Tone> = {
  running: 'busy',
  compensating: 'warn',
  'needs-attention': 'bad',
  completed: 'good',
  cancelled: 'quiet',
};

export function Badge({ tone, children }: { tone: Tone; children: ReactNode }): ReactNode {
  return <span className={`badge ${tone}`}>{children}</span>;
}

export function Status({ status }: { status: SagaSummary['status'] }): ReactNode {
  return <Badge tone={STATUS_TONES[status]}>{sentence(status)}</Badge>;
}

export function Ago({ time }: { time: string }): ReactNode {
  return (
    <time dateTime={time} title={time}>
      {between(time)} ago
    </time>
  );
}

/** In the reader's time zone, which it names. `exact` adds the milliseconds. */
export function Moment({ time, exact }: { time: string; exact?: boolean }): ReactNode {
  return (
    <time dateTime={time} title={time}>
      {localTime(time).replace('T', ' ')}
      {exact && time.slice(19, 23)} <span className="muted">{zoneAt(time)}</span>
    </time>
  );
}

export function Section(props: { title: string; aside?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <section aria-label={props.title}>
      <div className="heading">
        <h2>{props.title}</h2>
        <div className="aside">{props.aside}</div>
      </div>
      {props.children}
    </section>
  );
}

export function Empty({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  const isSure = useDoubts().every(({ isFresh }) => isFresh);
  return (
    <div className="card empty">
      <strong>{isSure ? title : `${title}, as far as the console knows`}</strong>
      <p>{children}</p>
    </div>
  );
}

export function Loaded<Data>(props: {
  answer: Answer<Data>;
  children: (data: Data) => ReactNode;
}): ReactNode {
  const { data, failure } = props.answer;
  if (data) return props.children(data);
  if (!failure) return <div className="card loading" role="status" aria-label="Loading" />;
  if (failure.status === 410) return <Empty title="No longer kept">{failure.message}</Empty>;
  return (
    <div className="card empty" role="alert">
      <strong>{failure.status === 404 ? 'Not found' : 'This could not be loaded'}</strong>
      <p>{failure.message} The page keeps trying.</p>
    </div>
  );
}

/** Facts that are missing are left out. */
export function Facts({ of }: { of: Record<string, ReactNode> }): ReactNode {
  return (
    <dl className="facts">
      {Object.entries(of).map(([name, value]) =>
        value ? (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ) : null,
      )}
    </dl>
  );
}

export function positionOf(record: TimelineItem['record']): string | undefined {
  return (
    record && `${record.topic}, partition ${record.partition}, offset ${record.offset}, ${record.bytes} bytes`
  );
}

export function errorText({ message, stack }: NonNullable<TimelineItem['cause']>): string {
  return stack?.includes(message) ? stack : [message, stack].join('\n').trim();
}
