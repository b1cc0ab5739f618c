import type { HandlerModel } from '@quadrille/core/internal/flows';
import type { Recorded } from '../../topics/recorded.ts';
import { answersNeededBy } from './answers.ts';
import { type Entry, type History, roleOf } from './history.ts';

/**
 * `handle` gives a handler an event. The rest stand in for what no event caused: the application's
 * `begin`, a deadline or `cancel`, the verdict of a call or wait, a reminder, and a call that was never made.
 */
type Action = { readonly nth?: number } & (
  | { readonly kind: 'handle' | 'begin' | 'cancel' | 'verdict'; readonly event: Recorded }
  | { readonly kind: 'abandon' | 'remind'; readonly event?: undefined }
);

/** Moves of all sagas are played in order of `at`, then `tie`. */
export type Move = Action & {
  readonly sagaId: string;
  readonly handler: string;
  /** For a step that serves a command. */
  readonly ask?: string;
  readonly at: number;
  readonly tie: number;
};

const NOTED_ACTS: readonly string[] = ['calling', 'waiting', 'reminded', 'empty-undo', 'abandoned'];

/**
 * Topics give no order among themselves, so races between them must be settled as they were live,
 * or unchanged code would seem to differ. An event is therefore handled at the moment when the
 * record shows the handler acting on it.
 */
export function planSaga(sagaId: string, history: History, handlers: readonly HandlerModel[]): Move[] {
  const parts = handlers.flatMap((handler) => {
    const concerns = history.events.filter(({ type }) => handler.serves && handler.consumes.includes(type));
    const asks = new Set([undefined, ...concerns.map(({ ask }) => ask)]);
    return [...asks].map((ask) => new Part(handler, history, ask));
  });
  const moves: Move[] = [];
  let last = { at: 0, tie: 0 };
  for (const entry of history.timeline) {
    const at = entry.time + nudgeOf(entry);
    const tie = entry.kind === 'event' ? entry.event.record.offset : 0;
    for (const part of parts) {
      for (const action of part.actionsAt(entry)) {
        // A saga's own moves keep their order whatever the clocks said.
        last = at > last.at ? { at, tie } : { at: last.at, tie: Math.max(tie, last.tie) };
        moves.push({ ...action, ...last, sagaId, handler: part.handler.name, ask: part.ask });
      }
    }
  }
  return moves;
}

/** Within one millisecond, what was freed was freed first, and what ran out ran out last. */
function nudgeOf(entry: Entry): number {
  if (entry.kind === 'note') return 0;
  return entry.role === 'undo' ? -0.25 : entry.role === 'refusal' ? 0.25 : 0;
}

function causeOf(entry: Entry): string | undefined {
  return entry.kind === 'event' ? entry.event.causationId : entry.note.event?.id;
}

function isFailure(entry: Entry): boolean {
  return entry.kind === 'note' && 'cause' in entry.note;
}

/** One handler's part in one saga. A step that serves a command has one for each ask, and one for the completion. */
class Part {
  readonly handler: HandlerModel;
  readonly ask: string | undefined;
  /** What the record has yet to show it doing. */
  readonly #acts: Set<Entry>;
  readonly #causes: ReadonlySet<string | undefined>;
  readonly #failed: boolean;
  /** A plan's first requests to undo or to halt, which all have one cause, or none. */
  readonly #firstRecalls: readonly (Entry & { kind: 'event' })[];
  /** Whether a plan's recorded commands show that it had read this answer before it turned back. */
  readonly #wasNeeded: (answer: Recorded) => boolean;
  readonly #goAhead: Entry | undefined;
  /** The tasks of reminders that never worked, and have yet to be tried here. */
  readonly #failedReminders = new Set<string>();
  #held: Recorded[] = [];
  #isAbandoned = false;

  constructor(handler: HandlerModel, history: History, ask: string | undefined) {
    this.handler = handler;
    this.ask = ask;
    const outputs = new Set(history.outputsOf(handler));
    const acts = history.timeline
      .filter((entry) => this.#concerns(entry))
      .filter((entry) =>
        entry.kind === 'event'
          ? outputs.has(entry.event)
          : entry.handler === handler.name && NOTED_ACTS.includes(entry.type),
      );
    const requests = acts
      .filter((act) => act.kind === 'event')
      .filter(({ type }) => roleOf(handler, type) === 'other');
    const recalls = requests.filter(({ event }) => event.ask && event.reason !== undefined);
    this.#firstRecalls = recalls.filter(({ event }) => event.causationId === recalls[0]?.event.causationId);
    this.#goAhead = handler.features.includes('commit') ? requests[0] : undefined;
    const commands = requests.map(({ event }) => event).filter(({ reason }) => reason === undefined);
    this.#wasNeeded = answersNeededBy(handler, commands, history.events);
    this.#acts = new Set(acts);
    const causes = new Set(acts.map(causeOf));
    // A plan's function fails on the last of the answers that it waited for, so the failure marks when that was read.
    for (const entry of handler.orchestration ? history.timeline : []) {
      const id = causeOf(entry);
      if (!isFailure(entry) || entry.handler !== handler.name || !id || causes.has(id)) continue;
      this.#acts.add(entry);
      causes.add(id);
    }
    this.#causes = causes;
    this.#failed = history.notes.some((note) => note.handler === handler.name && 'cause' in note);
    for (const note of history.notes)
      if (note.type === 'retry' && note.handler === handler.name && note.work === 'remind')
        this.#failedReminders.add(note.taskId);
    for (const note of history.notes)
      if (note.type === 'recovered') this.#failedReminders.delete(note.taskId);
  }

  *actionsAt(entry: Entry): Generator<Action> {
    if (!this.#concerns(entry)) return;
    const { handler } = this;
    const event = entry.kind === 'event' ? entry.event : undefined;
    const acted = this.#acts.delete(entry);
    if (acted && isFailure(entry))
      yield* this.#release(({ id, type, ask }) => !!ask && handler.needsData(type) && !this.#causes.has(id));
    if (acted) yield* this.#release(({ id }) => id === causeOf(entry));
    const role = event && roleOf(handler, event.type);
    const turnsBack = entry === this.#firstRecalls[0] || role === 'cancel';
    if (acted && event && turnsBack && !event.causationId) yield { kind: 'cancel', event };
    if (acted && event && (role === 'success' || role === 'refusal')) yield { kind: 'verdict', event };
    const note = entry.kind === 'note' ? entry.note : undefined;
    if (acted && note?.type === 'reminded') yield { kind: 'remind', nth: note.nth };
    if (note?.type === 'retry' && this.#failedReminders.delete(note.taskId)) yield { kind: 'remind' };

    if (event && role === 'start') yield { kind: 'begin', event };
    // Only a plan acts on its own start.
    const isInput = event && handler.consumes.includes(event.type) && handler.workFor(event.type) !== 'start';
    if (isInput) this.#held.push(event);
    let behind = false;
    yield* this.#release((input) => {
      behind = (behind && handler.workFor(input.type) === 'react') || this.#mustWait(input);
      return !behind;
    });
    this.#isAbandoned ||= acted && entry.type === 'abandoned';
    // A served step also answers, and its undo is held until then.
    if (acted && this.#isAbandoned && this.#acts.size === 0) yield { kind: 'abandon' };
  }

  #concerns(entry: Entry): boolean {
    return !this.handler.serves || (entry.kind === 'event' ? entry.event : entry.note).ask === this.ask;
  }

  /** An event that the handler acted on waits for that act. One that lost a race waits for the winner. */
  #mustWait(input: Recorded): boolean {
    const [{ handler }, { id, type, ask }] = [this, input];
    if (this.#acts.size === 0) return false;
    if (this.#causes.has(id)) return true;
    const work = handler.workFor(type);
    if (work === 'react') return handler.once === 'per-saga';
    if (work === 'undo' || work === 'halt' || work === 'confirm') return true;
    // An answer that came too late to carry its plan on is among the first to be taken back.
    if (work === 'advance' && ask)
      return (
        !this.#wasNeeded(input) &&
        this.#firstRecalls.some((recall) => recall.event.ask === ask && this.#acts.has(recall))
      );
    if (this.#goAhead) return work === 'cancel' && this.#acts.has(this.#goAhead);
    // An event that kept failing until the saga unwound lost no race, and mended code must get it.
    const winner = work === 'run' ? 'empty-undo' : handler.flow?.cancels;
    return !this.#failed && [...this.#acts].some((act) => act.type === winner);
  }

  #release(isDue: (input: Recorded) => boolean): Action[] {
    const due = new Set(this.#held.filter(isDue));
    this.#held = this.#held.filter((input) => !due.has(input));
    return [...due].map((event) => ({ kind: 'handle', event }));
  }
}
