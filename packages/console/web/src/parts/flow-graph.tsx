import type { ReactNode } from 'react';
import type { Flow, FlowEvent } from '../api.ts';
import { duration, number } from '../format.ts';
import { linkTo } from '../route.ts';
import type { Tone } from './basics.tsx';
import { layOut, NODE } from './flow-layout.ts';

export const ROLE_TONES: Record<FlowEvent['role'], Tone> = {
  start: 'busy',
  success: 'good',
  complete: 'good',
  refusal: 'bad',
  undo: 'warn',
  cancel: 'quiet',
  other: 'quiet',
};

export function FlowGraph({ flow }: { flow: Flow }): ReactNode {
  const { width, height, nodes, edges } = layOut(flow);
  return (
    <div className="card flow">
      <div className="scroller">
        <div className="canvas" style={{ width, height }}>
          <svg width={width} height={height} aria-hidden="true">
            <marker
              id="arrow"
              viewBox="0 0 8 8"
              refX="8"
              refY="4"
              markerWidth="5"
              markerHeight="5"
              orient="auto"
            >
              <path d="M0 0l8 4-8 4z" />
            </marker>
            {edges.map(({ path, unwinds }) => (
              <path
                key={path}
                d={path}
                className={unwinds ? 'edge unwinds' : 'edge'}
                markerEnd="url(#arrow)"
              />
            ))}
          </svg>
          {flow.events.map((event) => (
            <div
              key={event.id}
              className={`node ${ROLE_TONES[event.role]} ${event.stuck > 0 ? 'alarmed' : ''}`}
              style={{ ...NODE, left: nodes.get(event.id)?.x, top: nodes.get(event.id)?.y }}
            >
              <EventSummary flow={flow.name} event={event} />
            </div>
          ))}
        </div>
      </div>
      <p className="muted legend">
        Each box is an event, with the sagas that reached it and its median / 95th percentile time over the
        latest 1,000. Dashed arrows unwind.{' '}
        {flow.events.some(({ ask }) => ask)
          ? 'The plan undoes its steps from right to left, each after the answer to the one before. Its requests are not drawn.'
          : 'A cancellation also undoes every step that ran.'}
      </p>
    </div>
  );
}

function EventSummary({ flow, event }: { flow: string; event: FlowEvent }): ReactNode {
  const { name, ask, role, participant, handler, owed, stuck, p50Ms, p95Ms } = event;
  const source = [...new Set([participant ?? 'from outside', ask?.name ?? handler])]
    .filter(Boolean)
    .join(' · ');
  const marks = [
    ask?.each && `each of ${ask.each}`,
    ask?.when && `when ${ask.when}`,
    ask?.phase === 'pivot' && 'pivot',
  ].filter(Boolean);
  return (
    <>
      {role === 'success' && marks.length > 0 && <span className="mark">{marks.join(', ')}</span>}
      <code title={name}>{name}</code>
      <span className="muted" title={source}>
        {source}
      </span>
      <span className="figures">
        <b>{number(event.count)}</b>
        {p50Ms !== undefined && p95Ms !== undefined && (
          <span className="muted">
            {duration(p50Ms)} / {duration(p95Ms)}
          </span>
        )}
      </span>
      {owed > 0 && (
        <a
          className={stuck > 0 ? 'pill' : 'pill calm'}
          href={linkTo('sagas', { flow, owes: name, ask: ask?.name, stuck: stuck > 0 ? 'true' : null })}
        >
          {stuck > 0 ? `${number(stuck)} stuck` : `${number(owed)} owed`}
        </a>
      )}
    </>
  );
}
