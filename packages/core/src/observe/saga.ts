import type { AskStanding, SagaPhase } from '../kinds/progress.ts';
import type { Topology } from '../kinds/topology.ts';
import type { Envelope } from '../wire/envelope.ts';
import type { Note } from '../wire/journal.ts';
import { type Course, courseIn, flowOf, type IsUnread, type Wait } from './course.ts';
import { withoutJunk } from './junk.ts';
import { inOrder, type Problem, problemsOf } from './problems.ts';
import { type TimelineEntry, timelineOf } from './timeline.ts';

export const SAGA_STATUSES = [
  'running',
  'compensating',
  'needs-attention',
  'completed',
  'cancelled',
] as const;
export type SagaStatus = (typeof SAGA_STATUSES)[number];

/** Stands for the flow of stuck work that belongs to none. */
const NO_FLOW = '(none)';

const UNWINDING: readonly Wait['work'][] = ['undo', 'answer', 'find-out'];

/** A saga as seen from the topics. Times are milliseconds since the epoch. */
export interface SagaView<Event extends Envelope = Envelope> {
  readonly flow: string;
  /** A dead letter or stuck work makes it `needs-attention`, and an owed undo `compensating`, even after its ending. */
  readonly status: SagaStatus;
  /** How an unfinished saga stands, if it has a plan or a pivot. */
  readonly phase?: SagaPhase;
  /** How each ask of its plan stands, in the plan's order. */
  readonly asks: ReadonlyMap<string, AskStanding>;
  /** What its origin decided. */
  readonly ending?: 'completed' | 'cancelled';
  /** Why it is unwinding, or was cancelled. */
  readonly reason?: string;
  readonly startedAt: number;
  readonly endedAt?: number;
  readonly updatedAt: number;
  readonly waitingOn: readonly Wait[];
  readonly problems: readonly Problem[];
  readonly timeline: readonly TimelineEntry<Event>[];
}

/**
 * Reads one key's events and notes, which may come in any order and more than once. It never looks
 * at the clock. There is a saga for each known flow that used the key, oldest first.
 * A confirm leaves no record, so only `isUnread` can show that one is owed.
 */
export function foldSagas<Event extends Envelope>(
  topology: Topology,
  allEvents: Iterable<Event>,
  allNotes: Iterable<Note>,
  isUnread?: IsUnread<Event>,
): SagaView<Event>[] {
  const unique = new Map<string, Event>();
  for (const event of allEvents) {
    const key = `${event.type} ${event.id}`;
    // A participant acts on the first copy that it reads.
    if (!unique.has(key)) unique.set(key, event);
  }
  const events = [...unique.values()].toSorted(
    (a, b) => a.time - b.time || a.type.localeCompare(b.type) || a.id.localeCompare(b.id),
  );
  const notes = inOrder(allNotes).map(topology.renamed);
  const real = withoutJunk(topology, events, notes);
  const courses = topology.flows
    .flatMap((flow) => courseIn(topology, flow, real.events, real.notes, isUnread) ?? [])
    .filter((course) => !isStray(course, notes))
    .toSorted((a, b) => a.startedAt - b.startedAt);
  if (courses.length === 0) return strayWork(topology, events, notes);
  if (courses.length === 1) return courses.map((course) => viewOf(topology, course, events, notes));

  // What names no flow, such as a reaction's failure, goes to the saga that had begun last.
  const ownerOf = (flow: string | undefined, time: number): Course | undefined =>
    courses.find((course) => course.flow.name === flow) ??
    courses.findLast(({ startedAt }) => startedAt <= time) ??
    courses[0];
  return courses.map((course) =>
    viewOf(
      topology,
      course,
      events.filter((event) => ownerOf(flowOf(topology, event) ?? event.flow, event.time) === course),
      notes.filter((note) => ownerOf(note.flow, Date.parse(note.time)) === course),
    ),
  );
}

/** Records under a key that no origin began, for which nothing is owed. They would pass for a saga that never ends. */
function isStray({ flow, wasBegun, seen, waitingOn }: Course, notes: readonly Note[]): boolean {
  const hasEnded = seen.has(flow.completes) || seen.has(flow.cancels);
  return !wasBegun && !hasEnded && waitingOn.length === 0 && problemsOf(notes).length === 0;
}

/**
 * Work can be stuck under a key that no saga has, as when `unused` throws for a wrong id. It passes for
 * a saga for as long as it needs a person. A dead letter outside every flow is listed with the dead letters.
 */
function strayWork<Event extends Envelope>(
  topology: Topology,
  events: readonly Event[],
  notes: readonly Note[],
): SagaView<Event>[] {
  const problems = problemsOf(notes);
  const flow = notes.find((note) => note.flow)?.flow;
  if (!problems.some(({ state }) => state === 'stuck' || (state === 'dead-letter' && flow))) return [];
  const timeline = timelineOf(topology, events, notes);
  const [startedAt, updatedAt] = [timeline[0]?.time ?? 0, timeline.at(-1)?.time ?? 0];
  return [
    {
      flow: flow ?? NO_FLOW,
      status: 'needs-attention',
      asks: new Map(),
      startedAt,
      updatedAt,
      waitingOn: [],
      problems,
      timeline,
    },
  ];
}

function viewOf<Event extends Envelope>(
  topology: Topology,
  { flow, seen, startedAt, isUnwinding, phase, asks, waitingOn }: Course,
  events: readonly Event[],
  notes: readonly Note[],
): SagaView<Event> {
  // An origin keeps its first ending, whatever else is put on the topics.
  const [completedAt = Infinity, cancelledAt = Infinity] = [seen.get(flow.completes), seen.get(flow.cancels)];
  const endedAt = Math.min(completedAt, cancelledAt);
  const ending = endedAt === Infinity ? undefined : endedAt === completedAt ? 'completed' : 'cancelled';
  const problems = problemsOf(notes);
  const timeline = timelineOf(topology, events, notes);

  let status: SagaStatus = ending ?? (isUnwinding ? 'compensating' : 'running');
  if (waitingOn.some(({ work }) => UNWINDING.includes(work))) status = 'compensating';
  if (problems.some(({ state }) => state !== 'retrying')) status = 'needs-attention';
  const reason =
    events.find(({ type }) => type === flow.cancels)?.reason ?? events.find((event) => event.reason)?.reason;
  return {
    flow: flow.name,
    status,
    phase: ending ? undefined : phase,
    asks,
    ending,
    reason: ending === 'completed' || phase === 'past-the-pivot' ? undefined : reason,
    startedAt,
    endedAt: ending && endedAt,
    updatedAt: timeline.reduce((latest, { time }) => Math.max(latest, time), startedAt),
    waitingOn,
    problems,
    timeline,
  };
}
