import type { Debt, Progress } from '../kinds/progress.ts';
import type { FlowTopology, Placed, Topology } from '../kinds/topology.ts';
import type { Envelope } from '../wire/envelope.ts';
import type { Note } from '../wire/journal.ts';
import { emittersOf } from './timeline.ts';

/** An event that a participant owes. */
export interface Wait extends Debt {
  readonly participant: string;
  readonly handler: string;
}

/** How far one saga has come in one flow. Times are milliseconds since the epoch. */
export interface Course {
  readonly flow: FlowTopology;
  readonly startedAt: number;
  /** When each kind of event first happened. */
  readonly seen: ReadonlyMap<string, number>;
  /** Something has happened that undoes a step or cancels the saga. A refusal with a fallback does neither. */
  readonly isUnwinding: boolean;
  readonly waitingOn: readonly Wait[];
}

/** Takes events and notes oldest first. Undefined if no event is of this flow. */
export function courseIn(
  topology: Topology,
  flow: FlowTopology,
  allEvents: readonly Envelope[],
  notes: readonly Note[],
): Course | undefined {
  const { flowOfEvent } = topology;
  const events = allEvents.filter(({ type }) => flowOfEvent.get(type) === flow.name);
  const [first] = events;
  if (!first) return undefined;
  const seen = new Map(events.toReversed().map(({ type, time }) => [type, time]));
  // A step may wait for an event that no handler emits, such as one from another team's producer.
  for (const { type, time } of allEvents) if (!flowOfEvent.has(type) && !seen.has(type)) seen.set(type, time);
  const flowVersion = events.find((event) => event.flowVersion)?.flowVersion ?? flow.version;
  const startedAt = events.find((event) => event.sagaStart)?.sagaStart ?? seen.get(flow.starts) ?? first.time;
  const deadlineAt = startedAt + (flow.origins[0]?.deadlineMs ?? 0);

  const progressOf = ({ participant, name, emits }: Placed): Progress => {
    const isOwn = (by: { participant: string; handler?: string }): boolean =>
      by.participant === participant && by.handler === name;
    const emitted = events.filter((event) => {
      if (!emits.includes(event.type)) return false;
      const cause = allEvents.find(({ id }) => id === event.causationId);
      return emittersOf(topology, event, cause).some(isOwn);
    });
    return {
      flowVersion,
      startedAt,
      deadlineAt,
      seen,
      emitted: new Set(emitted.map(({ type }) => type)),
      notes: notes.filter(isOwn).map(({ type, time }) => ({ type, time: Date.parse(time) })),
    };
  };

  const handlers = [...flow.steps, ...flow.origins].filter(({ since = 0 }) => since <= flowVersion);
  const waits = (seen.has(flow.completes) ? [] : handlers).flatMap((handler) =>
    handler
      .owes(progressOf(handler))
      .map((debt): Wait => ({ participant: handler.participant, handler: handler.name, ...debt })),
  );
  // A saga waits for its deadline only when it waits for nothing else.
  const sooner = waits.filter(({ work }) => work !== 'deadline');
  return {
    flow,
    startedAt,
    seen,
    isUnwinding: handlers.some(({ unwinders }) => unwinders.some((event) => seen.has(event))),
    waitingOn: sooner.length > 0 ? sooner : waits,
  };
}
