import { covers } from '../kinds/join.ts';
import type { Debt, Outlook, Progress, SagaPhase, Trail } from '../kinds/progress.ts';
import type { FlowTopology, Placed, Topology } from '../kinds/topology.ts';
import { latestVersionOf } from '../kinds/versions.ts';
import type { Envelope } from '../wire/envelope.ts';
import type { Note } from '../wire/journal.ts';
import { emittersOf } from './timeline.ts';

/** Stands for whoever serves a command without having announced itself, as a program in another language does. */
const UNANNOUNCED = '(unannounced)';

/** An event that a participant owes. */
export interface Wait extends Debt {
  readonly participant: string;
  readonly handler: string;
}

/** How far one saga has come in one flow. Times are milliseconds since the epoch. */
export interface Course {
  readonly flow: FlowTopology;
  readonly startedAt: number;
  /** False if nothing shows that its origin ever began it. */
  readonly wasBegun: boolean;
  /** When each kind of event first happened. */
  readonly seen: ReadonlyMap<string, number>;
  /** Something has happened that undoes a step or cancels the saga. A refusal with a fallback does neither. */
  readonly isUnwinding: boolean;
  readonly phase?: SagaPhase;
  readonly asks: Outlook['asks'];
  readonly waitingOn: readonly Wait[];
}

/** Two flows may send the same command, so the headers say whose an ask is. */
export function flowOf({ flowOfEvent }: Topology, event: Envelope): string | undefined {
  return (event.ask && event.flow) ?? flowOfEvent.get(event.type);
}

/** Whether a participant is known not to have read an event. */
export type IsUnread<Event> = (participant: string, event: Event) => boolean;

/** Takes events and notes oldest first. Undefined if no event is of this flow. */
export function courseIn<Event extends Envelope>(
  topology: Topology,
  flow: FlowTopology,
  allEvents: readonly Event[],
  notes: readonly Note[],
  isUnread?: IsUnread<Event>,
): Course | undefined {
  const events = allEvents.filter((event) => flowOf(topology, event) === flow.name);
  const [first] = events;
  if (!first) return undefined;
  // A step may wait for an event that no handler emits, such as one from another team's producer.
  const heard = [...events, ...allEvents.filter((event) => flowOf(topology, event) === undefined)];
  const seen = firstTimes(heard);
  const flowVersion = events.find((event) => event.flowVersion)?.flowVersion ?? flow.version;
  const startedAt = events.find((event) => event.sagaStart)?.sagaStart ?? seen.get(flow.starts) ?? first.time;
  const [origin] = flow.origins;
  const deadlineMs = events.find(({ type }) => type === flow.starts)?.deadlineMs ?? origin?.deadlineMs ?? 0;

  const byId = new Map(allEvents.map((event) => [event.id, event]));
  const [eventsByAsk, notesByAsk] = [byAsk(heard), byAsk(notes)];
  const seenByAsk = [...eventsByAsk].map(([ask, own]) => ({ ask, own, times: firstTimes(own) }));
  const progressOf = ({ participant, name, emits }: Placed, deadlineAt: number): Progress => {
    const isOwn = (by: { participant: string; handler?: string }): boolean =>
      by.participant === participant && by.handler === name;
    const isEmitted = (event: Envelope): boolean =>
      emits.includes(event.type) &&
      emittersOf(topology, event, byId.get(event.causationId ?? '')).some(isOwn);
    const trailOf = (
      times: Trail['seen'],
      some: readonly Envelope[],
      noted: readonly Note[] = [],
    ): Trail => ({
      seen: times,
      emitted: new Set(some.filter(isEmitted).map(({ type }) => type)),
      notes: noted
        .filter((note) => isOwn(note) && !isOfSideWork(note))
        .map(({ type, time }) => ({ type, time: Date.parse(time) })),
    });
    const asks = new Map(
      seenByAsk.map(({ ask, own, times }) => [ask, trailOf(times, own, notesByAsk.get(ask))]),
    );
    return { flowVersion, startedAt, deadlineAt, asks, ...trailOf(seen, events, notes) };
  };

  const outlook = origin?.outlook?.(progressOf(origin, Infinity));
  const phase =
    outlook?.phase === 'at-the-pivot' && hasPivoted(flow, seen) ? 'past-the-pivot' : outlook?.phase;
  // An origin owes nothing for a stray record, under a key for which it never began a saga.
  const wasBegun = seen.has(flow.starts) || events.some((event) => event.sagaStart);
  const handlers = [...flow.steps, ...(wasBegun ? flow.origins : [])].filter((handler) =>
    covers(handler, flowVersion),
  );
  const waits = (seen.has(flow.completes) ? [] : handlers).flatMap((handler) => {
    // The origin judges for itself whether its deadline still holds.
    const deadlineAt = phase && handler !== origin ? Infinity : startedAt + deadlineMs;
    return handler
      .owes(progressOf(handler, deadlineAt))
      .filter(({ work }) => work !== 'run' || !mayBeReplaced(topology, handler, flowVersion, notes))
      .map((debt): Wait => ({ participant: handler.participant, handler: handler.name, ...debt }));
  });
  const ending = isUnread && events.find(({ type }) => type === flow.completes);
  const confirms = ending
    ? flow.steps
        .filter((step) => !step.retired && isUnread(step.participant, ending))
        .flatMap((step) => confirmOwed(step, progressOf(step, Infinity), ending))
    : [];
  const unannounced = (outlook?.awaits ?? [])
    .filter(({ event }) => !flow.steps.some(({ emits }) => emits.includes(event)))
    .map((debt): Wait => ({ participant: UNANNOUNCED, handler: String(debt.ask?.split('/')[0]), ...debt }));
  return {
    flow,
    startedAt,
    wasBegun,
    seen,
    isUnwinding: outlook
      ? phase === 'unwinding'
      : handlers.some(({ unwinders }) => unwinders.some((event) => seen.has(event))),
    phase,
    asks: outlook?.asks ?? new Map(),
    waitingOn: withoutIdleDeadline([...waits, ...confirms, ...unannounced]),
  };
}

/** A reminder or an early answer can be discarded or overtaken while its step goes on. */
function isOfSideWork(note: Note): boolean {
  return 'work' in note && (note.work === 'remind' || note.work === 'answer');
}

function confirmOwed({ participant, name, outputs }: Placed, { emitted }: Trail, ending: Envelope): Wait[] {
  if (!outputs.some(({ event, role }) => role === 'success' && emitted.has(event))) return [];
  const { type: event, time } = ending;
  return [{ participant, handler: name, event, work: 'confirm', since: time, dueAt: time }];
}

/** After a rollback, what is announced says nothing of a later version's saga that a step of the later release has taken on. */
function mayBeReplaced(
  { handlers }: Topology,
  step: Placed,
  flowVersion: number,
  notes: readonly Note[],
): boolean {
  if (flowVersion <= latestVersionOf(step)) return false;
  const own = ({ participant }: { participant: string }): boolean => participant === step.participant;
  return notes.some(
    (note) =>
      own(note) &&
      note.flow === step.flow?.name &&
      !handlers.some((each) => own(each) && each.name === note.handler),
  );
}

/** A saga waits for its deadline only when all else that it waits for may rightly take longer. */
function withoutIdleDeadline(waits: readonly Wait[]): readonly Wait[] {
  const deadline = waits.find(({ work }) => work === 'deadline');
  const others = waits.filter(({ work }) => work !== 'deadline');
  const outlasts = ({ work, dueAt }: Wait): boolean =>
    dueAt === Infinity || (work === 'resolve' && dueAt > (deadline?.dueAt ?? Infinity));
  return others.every(outlasts) ? waits : others;
}

function hasPivoted({ steps }: FlowTopology, seen: Trail['seen']): boolean {
  return steps.some(
    ({ phase, outputs }) =>
      phase === 'pivot' && outputs.some(({ event, role }) => role === 'success' && seen.has(event)),
  );
}

function firstTimes(events: readonly Envelope[]): Map<string, number> {
  return new Map(events.toReversed().map(({ type, time }) => [type, time]));
}

function byAsk<Item extends { readonly ask?: string }>(items: readonly Item[]): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) if (item.ask && !groups.get(item.ask)?.push(item)) groups.set(item.ask, [item]);
  return groups;
}
