import type { Cause, Command, Note } from './journal.ts';

// What the journal says became of a dead letter, and so of each command that was sent for it.

export const OUTCOMES = [
  'unsent',
  'queued',
  'running',
  'retrying',
  'mended',
  'failed-again',
  'too-late',
  'discarded',
  'refused',
  'superseded',
  'stopped',
  'unknown',
] as const;
export type Outcome = (typeof OUTCOMES)[number];

type DeadLetterNote = Extract<Note, { type: 'dead-letter' }>;
type Request = Pick<Command, 'type' | 'requestedBy'>;

/** A dead letter is open until it has `obeyed` or `end`. */
export interface Fate {
  /** The one command that its participant carried out. */
  readonly obeyed?: Request & { readonly time: string };
  /** For each note of a refused discard, who had asked. */
  readonly refusals?: Readonly<Record<string, string>>;
  /** The last failure since its redrive. */
  readonly failure?: Pick<Cause, 'kind' | 'message'>;
  readonly end?: 'worked' | 'overtaken' | 'died' | 'discarded';
  /** The dead letter that it became when it `died`. */
  readonly next?: string;
}

/** Takes notes in the journal's order. One that is about other work, or that comes again, changes nothing. */
export function fateAfter(letter: DeadLetterNote, fate: Fate, note: Note): Fate {
  if (fate.end || !isAbout(letter, note)) return fate;
  if ('requestedBy' in note) {
    const { type, id, requestedBy, time } = note;
    if (note.deadLetterId !== letter.deadLetterId) return fate;
    if (type === 'discard-refused') return { ...fate, refusals: { ...fate.refusals, [id]: requestedBy } };
    if (type === 'redriven') return { ...fate, obeyed: { type: 'redrive', requestedBy, time } };
    return { ...fate, obeyed: { type: 'discard', requestedBy, time }, end: 'discarded' };
  }
  if (note.type === 'recovered') return { ...fate, end: 'worked' };
  if (note.type === 'overtaken') return { ...fate, end: 'overtaken' };
  if (!fate.obeyed) return fate;
  // The trigger was skipped, so the `recovered` that follows does not mean that it ran.
  if (note.type === 'blocked') return { ...fate, end: 'overtaken' };
  // A relay that crashed sends earlier failures again.
  if (!('cause' in note) || note.time < letter.time) return fate;
  const failure = { kind: note.cause.kind, message: note.cause.message };
  if (note.type !== 'dead-letter') return { ...fate, failure };
  const next = note.deadLetterId;
  return next === letter.deadLetterId ? fate : { ...fate, failure, end: 'died', next };
}

function isAbout(letter: DeadLetterNote, note: Note): boolean {
  if (note.participant !== letter.participant) return false;
  // A reaction's call takes over the task of its `run`.
  if ('taskId' in note)
    return note.taskId === letter.taskId && (note.work === 'call') === (letter.work === 'call');
  return (
    note.handler === letter.handler && note.sagaId === letter.sagaId && note.event?.id === letter.event?.id
  );
}

/** What the command that was carried out has led to. */
export function resultOf({ end, failure }: Fate): Outcome {
  if (end === 'discarded') return 'discarded';
  if (end === 'worked') return 'mended';
  if (failure) return end ? 'failed-again' : 'retrying';
  return end ? 'too-late' : 'running';
}

/**
 * The outcome of each command for one dead letter, given in the order of the topic. A note names only who
 * asked for what, so it answers the first such command: the topic has one partition, and is obeyed in order.
 */
export function outcomesOf(fate: Fate, commands: readonly Request[]): Outcome[] {
  const refused = Object.values(fate.refusals ?? {});
  let { obeyed } = fate;
  return commands.map(({ type, requestedBy }) => {
    if (type === 'discard' && refused.includes(requestedBy)) {
      refused.splice(refused.indexOf(requestedBy), 1);
      return 'refused';
    }
    if (type === obeyed?.type && requestedBy === obeyed.requestedBy) {
      obeyed = undefined;
      return resultOf(fate);
    }
    if (fate.obeyed || fate.end === 'worked') return 'superseded';
    return fate.end ? 'too-late' : 'queued';
  });
}
