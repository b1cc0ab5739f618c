import type { CSSProperties, ReactNode } from 'react';
import type { Saga, TimelineItem } from '../api.ts';
import { between, count, duration } from '../format.ts';
import { useWidth } from '../use-width.ts';
import { errorText, Facts, Moment, positionOf, type Tone } from './basics.tsx';
import { ROLE_TONES } from './flow-graph.tsx';
import { withoutIdleDeadline } from './incidents.tsx';

const NOTES: Record<string, { label: string; tone: Tone; means?: string }> = {
  retry: { label: 'Attempt failed', tone: 'warn' },
  'unknown-outcome': { label: 'Outcome unknown', tone: 'warn' },
  'dead-letter': { label: 'Dead letter', tone: 'bad' },
  redriven: { label: 'Redriven', tone: 'busy' },
  discarded: { label: 'Discarded', tone: 'quiet' },
  'discard-refused': { label: 'Discard refused', tone: 'bad' },
  recovered: { label: 'Recovered', tone: 'good', means: 'The failing work succeeded' },
  overtaken: { label: 'Overtaken', tone: 'quiet', means: 'An undo came before it could run' },
  'empty-undo': { label: 'Empty undo', tone: 'quiet', means: 'It never ran, so nothing to undo' },
  blocked: { label: 'Step blocked', tone: 'quiet', means: 'Its trigger came after its undo' },
  waiting: { label: 'Waiting', tone: 'busy', means: 'For a verdict from outside' },
  reminded: { label: 'Reminded', tone: 'busy', means: 'It still waits' },
  'answer-kept': { label: 'Early answer', tone: 'busy', means: 'Kept until the step waits' },
  'answer-unused': { label: 'Answer unused', tone: 'warn', means: 'It will never be applied' },
  calling: { label: 'Calling out', tone: 'busy' },
  abandoned: { label: 'Abandoned', tone: 'quiet', means: 'An undo ended its wait or call' },
};

const ORIGIN_WORK: Record<string, string> = { start: 'begins the saga', complete: 'ends the saga' };

const WIDTH = { time: 76, lane: 190 };

/** A row for each thing that happened, causes first, in a lane for each service if there is room. */
export function Timeline({ saga }: { saga: Saga }): ReactNode {
  const { timeline, startedAt } = saga;
  const [frame, room] = useWidth();
  const owed = withoutIdleDeadline(saga.holdups).filter(({ owes }) => owes);
  const services = [...new Set([...timeline, ...owed].map(({ participant }) => participant))];
  const lanes = WIDTH.time + services.length * WIDTH.lane <= room ? services : [];
  const grid: CSSProperties = {
    gridTemplateColumns: `${WIDTH.time}px repeat(${lanes.length || 1}, minmax(0, 1fr))`,
  };
  const inLane = (participant: string): CSSProperties => ({
    gridColumn: Math.max(0, lanes.indexOf(participant)) + 2,
  });
  return (
    <div className="card" ref={frame}>
      <div className={lanes.length > 0 ? 'timeline in-lanes' : 'timeline'}>
        <div className="lanes" style={grid} aria-hidden="true">
          {lanes.map((lane) => (
            <div key={lane} style={inLane(lane)}>
              {lane}
            </div>
          ))}
        </div>
        {timeline.map((item) => (
          <details key={`${item.type} ${item.id}`}>
            <summary style={grid} data-row>
              <time dateTime={item.time} title={item.time}>
                +{between(startedAt, item.time)}
              </time>
              <Happening item={item} style={inLane(item.participant)} />
            </summary>
            <Details item={item} />
          </details>
        ))}
        {owed.map(({ participant, owes, asks, askCount, since }, index) => (
          <div className="owed" style={grid} key={index}>
            <time>now</time>
            <span className="moment quiet" style={inLane(participant)}>
              <span className="who">{participant}</span>
              <code>{owes}</code>
              <span className="muted">
                {asks && `${askCount === 1 ? asks[0] : count(askCount ?? 0, 'ask')} · `}Owed for{' '}
                {between(since)}
              </span>
            </span>
          </div>
        ))}
      </div>
    </div>
  );
}

function Happening({ item, style }: { item: TimelineItem; style: CSSProperties }): ReactNode {
  const { type, handler, ask, role = 'other', tookMs, cause, requestedBy } = item;
  if (item.kind === 'event') {
    const what = ask ?? (role === 'undo' ? `undo of ${handler}` : (ORIGIN_WORK[role] ?? handler));
    const why = role === 'refusal' || role === 'cancel' ? item.reason : undefined;
    return (
      <span className={`moment event ${ROLE_TONES[role]}`} style={style}>
        <span className="who">{item.participant}</span>
        <code>{type}</code>
        <span className="muted">
          {(why ? [ask, why] : [what, tookMs !== undefined && duration(tookMs).replace(' ', '\u00a0')])
            .filter(Boolean)
            .join(' · ')}
        </span>
      </span>
    );
  }
  const { label, tone, means } = NOTES[type] ?? { label: type, tone: 'quiet' };
  return (
    <span className={`moment ${tone}`} style={style}>
      <span className="who">{item.participant}</span>
      <b>{type === 'retry' ? failureOf(item) : label}</b>
      <span className="muted">
        {[ask, cause?.message ?? requestedBy ?? means ?? handler].filter(Boolean).join(' · ')}
      </span>
    </span>
  );
}

function failureOf({ attempt, cause }: TimelineItem): string {
  return !attempt || cause?.kind === 'unavailable' ? 'Put off by an outage' : `Attempt ${attempt} failed`;
}

function Details({ item }: { item: TimelineItem }): ReactNode {
  return (
    <div className="details">
      <Facts
        of={{
          Service: item.participant,
          Handler: item.handler,
          Ask: item.ask,
          Work: item.work,
          Time: <Moment time={item.time} exact />,
          'Event id': item.kind === 'event' && item.id,
          Reason: item.reason,
          'Kind of failure': item.cause?.kind,
          'Asked by': item.requestedBy,
          Record: positionOf(item.record),
          Trace: item.traceparent?.split('-')[1],
        }}
      />
      {item.payload !== undefined && <pre>{JSON.stringify(item.payload, null, 2)}</pre>}
      {item.payloadProblem && <p className="banner warn">{item.payloadProblem}</p>}
      {item.cause && <pre>{errorText(item.cause)}</pre>}
    </div>
  );
}
