import { hasAllArrived } from '../kinds/join.ts';
import type { AwaitedEvents, StepDeclaration } from '../declare/declaration.ts';
import type { Note } from '../wire/journal.ts';
import type { FlowTopology, Owned } from './topology.ts';

/** An event that a participant owes. Times are milliseconds since the epoch. */
export interface Wait {
  readonly participant: string;
  readonly handler: string;
  readonly event: string;
  /** `resolve` is a step that returned `wait()`; `deadline` is a saga that nothing else will end. */
  readonly work: 'run' | 'resolve' | 'undo' | 'complete' | 'cancel' | 'deadline';
  readonly since: number;
  /** When it should have come. Later than `since` for `resolve` and `deadline`, and after a redrive. */
  readonly dueAt: number;
}

/** What is known of one saga in one flow. */
export interface Progress {
  readonly flow: FlowTopology;
  readonly version: number;
  readonly startedAt: number;
  /** When each kind of event first happened. */
  readonly seen: ReadonlyMap<string, number>;
  readonly notes: readonly Note[];
}

export function waitsOf(progress: Progress): Wait[] {
  const { flow, seen, version } = progress;
  if (seen.has(flow.completes)) return [];
  const steps = flow.steps
    .filter((step) => version >= (step.since ?? 0))
    .flatMap((step) => stepWait(progress, step) ?? []);
  const { origin } = flow;
  if (!origin || seen.has(flow.cancels)) return steps;

  const failedAt = firstOf(progress, origin.cancelOn);
  if (failedAt !== undefined) return [...steps, wait(origin, flow.cancels, 'cancel', failedAt)];
  const readyAt = joinedAt(progress, origin.completeOn);
  if (readyAt !== undefined) return [...steps, wait(origin, flow.completes, 'complete', readyAt)];
  if (steps.length > 0) return steps;
  return [wait(origin, flow.cancels, 'deadline', Math.max(...seen.values()), deadlineOf(progress))];
}

/** Something has happened that undoes a step or cancels the saga. A refusal with a fallback does neither. */
export function isUnwinding(progress: Progress): boolean {
  const { origin, steps } = progress.flow;
  const events = [...(origin?.cancelOn ?? []), ...steps.flatMap((step) => step.undo?.on ?? [])];
  return firstOf(progress, events) !== undefined;
}

function stepWait(progress: Progress, step: Owned<StepDeclaration>): Wait | undefined {
  const { flow, seen } = progress;
  const notes = progress.notes.filter(
    ({ participant, handler }) => participant === step.participant && handler === step.name,
  );
  const noted = (...types: Note['type'][]): Note | undefined =>
    notes.find(({ type }) => types.includes(type));
  if (step.undo && seen.has(step.undo.emits)) return undefined;

  const undoAt = firstOf(progress, [flow.cancels, ...(step.undo?.on ?? [])]);
  const undoFrom = (time: number): Wait | undefined =>
    step.undo && undoAt !== undefined
      ? wait(step, step.undo.emits, 'undo', Math.max(undoAt, time))
      : undefined;
  const doneAt = seen.get(step.succeeds);
  if (doneAt !== undefined) return undoFrom(doneAt);
  if (step.refuses !== undefined && seen.has(step.refuses)) return undefined;
  if (noted('empty-undo', 'blocked', 'abandoned', 'discarded')) return undefined;
  // A call with no verdict may have taken effect, so it counts as having run.
  if (undoAt !== undefined) return noted('calling') && undoFrom(undoAt);

  const waiting = noted('waiting');
  if (waiting) {
    const since = Date.parse(waiting.time);
    const dueAt = Math.min(since + (step.timeoutMs ?? Infinity), deadlineOf(progress));
    return wait(step, step.succeeds, 'resolve', since, dueAt);
  }
  const readyAt = step.retired ? undefined : joinedAt(progress, step.on);
  if (readyAt === undefined) return undefined;
  const redriven = notes.findLast(({ type }) => type === 'redriven');
  return wait(step, step.succeeds, 'run', readyAt, redriven && Date.parse(redriven.time));
}

function wait(
  { participant, name }: Owned<{ name: string }>,
  event: string,
  work: Wait['work'],
  since: number,
  dueAt: number = since,
): Wait {
  return { participant, handler: name, event, work, since, dueAt };
}

function deadlineOf({ flow, startedAt }: Progress): number {
  return startedAt + (flow.origin?.deadlineMs ?? 0);
}

function firstOf({ seen }: Progress, events: readonly string[]): number | undefined {
  const times = events.flatMap((event) => seen.get(event) ?? []);
  return times.length > 0 ? Math.min(...times) : undefined;
}

function joinedAt({ seen, version, startedAt }: Progress, awaited: AwaitedEvents): number | undefined {
  if (!hasAllArrived(awaited, [...seen.keys()], version)) return undefined;
  return Math.max(startedAt, ...awaited.flatMap(({ event }) => seen.get(event) ?? []));
}
