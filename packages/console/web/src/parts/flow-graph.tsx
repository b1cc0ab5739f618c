import type { ReactNode } from 'react';
import type { Flow, FlowEvent } from '../api.ts';
import { duration, number } from '../format.ts';
import { linkTo } from '../route.ts';
import { useWidth } from '../use-width.ts';
import type { Tone } from './basics.tsx';
import { cellsOf, layOut, type Layout } from './flow-layout.ts';

export const ROLE_TONES: Record<FlowEvent['role'], Tone> = {
  start: 'busy',
  success: 'good',
  complete: 'good',
  refusal: 'bad',
  undo: 'warn',
  cancel: 'quiet',
  other: 'quiet',
};

/** It never scrolls: where no drawing fits, it lists the events in their order. */
export function FlowGraph({ flow }: { flow: Flow }): ReactNode {
  const [frame, room] = useWidth();
  const cells = cellsOf(flow);
  const layout = layOut(flow, cells, room);
  const boxes = [...cells.keys()]
    .flatMap((id) => flow.events.filter((event) => event.id === id))
    .toSorted((a, b) => Number(a.role === 'cancel') - Number(b.role === 'cancel'))
    .map((event) => {
      const at = layout?.nodes.get(event.id);
      return (
        <div
          key={event.id}
          className={`node ${event.role} ${ROLE_TONES[event.role]} ${event.stuck > 0 ? 'alarmed' : ''}`}
          style={at && { ...layout?.node, left: at.x, top: at.y }}
        >
          <EventSummary flow={flow.name} event={event} />
        </div>
      );
    });
  return (
    <div className="card flow">
      <div className="frame" ref={frame}>
        {layout ? (
          <div className="canvas" style={{ width: layout.width, height: layout.height }}>
            <Arrows layout={layout} />
            {boxes}
          </div>
        ) : (
          <div className="listed">{boxes}</div>
        )}
      </div>
      <p className="muted legend">
        Each box is an event, with the sagas that reached it and its median / 95th percentile time over the
        latest 1,000. {layout ? 'Dashed arrows unwind.' : 'Refusals and undos are indented.'}{' '}
        {flow.events.some(({ ask }) => ask)
          ? 'The plan undoes its steps in reverse, each after the answer to the one before. Its requests are not drawn.'
          : 'A cancellation also undoes every step that ran.'}
      </p>
    </div>
  );
}

function Arrows({ layout: { width, height, edges } }: { layout: Layout }): ReactNode {
  return (
    <svg width={width} height={height} aria-hidden="true">
      <marker id="arrow" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="5" markerHeight="5" orient="auto">
        <path d="M0 0l8 4-8 4z" />
      </marker>
      {edges.map(({ path, unwinds }, index) => (
        <path key={index} d={path} className={unwinds ? 'edge unwinds' : 'edge'} markerEnd="url(#arrow)" />
      ))}
    </svg>
  );
}

function EventSummary({ flow, event }: { flow: string; event: FlowEvent }): ReactNode {
  const { name, ask, role, participant, handler, owed, stuck, p50Ms, p95Ms } = event;
  const source = [...new Set([participant ?? 'from outside', ask?.name ?? handler])].filter(Boolean);
  const marks = [
    ask?.each && `each of ${ask.each}`,
    ask?.when && `when ${ask.when}`,
    ask?.phase === 'pivot' && 'pivot',
  ].filter(Boolean);
  return (
    <>
      {role === 'success' && marks.length > 0 && <span className="mark">{marks.join(', ')}</span>}
      <code title={name}>{name}</code>
      <span className="muted source">
        {source.map((part) => (
          <span key={part} title={part}>
            {part}
          </span>
        ))}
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
