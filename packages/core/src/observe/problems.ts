import { STATUS_CODES } from 'node:http';
import type { Cause, Note } from '../wire/journal.ts';

type TaskNote = Extract<Note, { taskId: string }>;
export type DeadLetterNote = Extract<Note, { type: 'dead-letter' }>;

/** Work that has failed and has not yet succeeded. Times are milliseconds since the epoch. */
export interface Problem {
  readonly state: 'retrying' | 'stuck' | 'dead-letter';
  readonly participant: string;
  readonly handler: string;
  readonly ask?: string;
  readonly work: string;
  readonly cause: Cause;
  /** The cause without its ids and numbers, so that sagas which fail alike group together. */
  readonly pattern: string;
  /** Tries that met an outage, and lookups, are not counted. */
  readonly attempts: number;
  /** A call got no answer, and lookups are to say whether it took effect. */
  readonly findingOut?: boolean;
  /** It has failed again after a redrive. */
  readonly redriven?: boolean;
  /** When the work first failed, or was last redriven. */
  readonly since: number;
  readonly nextAt?: number;
  readonly deadLetterId?: string;
  /** A dead letter that can only be redriven or resolved. */
  readonly undiscardable?: boolean;
}

const MAX_PATTERN_CHARACTERS = 200;

const BEFORE_A_CODE =
  /\b(?:https?(?:\/[\d.]+)?|status|(?:status|error)?_?code|sqlstate|answered|returned|responded(?: with)?)\W{1,3}$/i;

/** A message's first line, with `#` for the saga's id and each word that has a digit in it, but for codes such as HTTP 503 and flow versions. */
export function causePattern({ kind, message }: Cause, sagaId?: string | null): string {
  const [line = ''] = message.trim().slice(0, 1000).split('\n');
  const pattern = line
    .replaceAll(/[\p{L}\p{N}_@-]+(?:[.:/][\p{L}\p{N}_@-]+)*/gu, (word, at: number) =>
      word === sagaId || (/[\d@]/.test(word) && !isCode(word, line, at)) ? '#' : word,
    )
    .trim();
  return Buffer.from(pattern.slice(0, MAX_PATTERN_CHARACTERS)).toString() || kind;
}

function isCode(word: string, line: string, at: number): boolean {
  if (line.endsWith('flow version ', at)) return true;
  if (!/^(?:[1-5]\d\d|\d[\dA-Z]{4})$/.test(word)) return false;
  const [before, phrase] = [line.slice(0, at), STATUS_CODES[word]];
  if (word.length === 5) return /\b(?:code|sqlstate)\W{1,3}$/i.test(before);
  return phrase !== undefined && (BEFORE_A_CODE.test(before) || line.startsWith(phrase, at + 4));
}

/** Dead letters that nobody has redriven or discarded, oldest first. The notes may be of many sagas, or none. */
export function openDeadLetters(notes: Iterable<Note>): DeadLetterNote[] {
  return unfinishedTasks(notes)
    .flatMap((task) => deadLetterOf(task) ?? [])
    .toSorted(byTime);
}

export function problemsOf(notes: Iterable<Note>): Problem[] {
  return unfinishedTasks(notes).flatMap((task) => problemOf(task) ?? []);
}

/** Each note once, oldest first, whatever order they came in. */
export function inOrder(notes: Iterable<Note>): Note[] {
  return [...new Map([...notes].map((note) => [note.id, note])).values()].toSorted(byTime);
}

// Within one millisecond, a task's notes can only have been written in this order.
const SEQUENCE: readonly string[] = ['redriven', 'calling', 'unknown-outcome', 'retry', 'dead-letter'];

function byTime(a: Note, b: Note): number {
  const rank = (note: Note): number => (SEQUENCE.includes(note.type) ? SEQUENCE.indexOf(note.type) : 9);
  const attempt = (note: Note): number => (note.type === 'retry' ? note.attempt : 0);
  return (
    Date.parse(a.time) - Date.parse(b.time) ||
    rank(a) - rank(b) ||
    attempt(a) - attempt(b) ||
    a.id.localeCompare(b.id)
  );
}

function unfinishedTasks(notes: Iterable<Note>): TaskNote[][] {
  const tasks = new Map<string, TaskNote[]>();
  for (const note of inOrder(notes)) {
    if (!('taskId' in note)) continue;
    // A reaction's call takes over the task of its `run`, which may have recovered.
    const key = `${note.participant} ${note.taskId} ${note.work === 'call'}`;
    const task = tasks.get(key) ?? [];
    tasks.set(key, task);
    task.push(note);
  }
  return [...tasks.values()].filter(
    (task) => !task.some(({ type }) => type === 'recovered' || type === 'overtaken'),
  );
}

// By id and not by time: the instances that wrote a task's notes may disagree about the time.
function deadLetterOf(task: readonly TaskNote[]): DeadLetterNote | undefined {
  const closed = new Set(task.filter(isRepair).map(({ deadLetterId }) => deadLetterId));
  const letter = task
    .filter((note) => note.type === 'dead-letter')
    .findLast((note) => !closed.has(note.deadLetterId));
  // Its saga may have passed its pivot since it died.
  const wasRefused = task.some(
    (note) => note.type === 'discard-refused' && note.deadLetterId === letter?.deadLetterId,
  );
  return letter && wasRefused ? { ...letter, undiscardable: true } : letter;
}

function isRepair(note: TaskNote): note is Extract<Note, { type: 'redriven' | 'discarded' }> {
  return note.type === 'redriven' || note.type === 'discarded';
}

function problemOf(task: readonly TaskNote[]): Problem | undefined {
  const sinceRepair = task.slice(task.findLastIndex(isRepair) + 1);
  const note =
    deadLetterOf(task) ?? sinceRepair.findLast(({ type }) => type === 'retry' || type === 'unknown-outcome');
  if (!note || !('cause' in note)) return undefined;
  const { participant, handler, ask, work, cause } = note;
  const since = Date.parse((sinceRepair[0] ?? note).time);
  const redriven = task.some(({ type }) => type === 'redriven') || undefined;
  const pattern = causePattern(cause, note.sagaId);
  const common = { participant, handler, ask, work, cause, pattern, since, redriven };
  if (note.type === 'dead-letter') {
    const { attempts, deadLetterId, undiscardable } = note;
    return { ...common, state: 'dead-letter', attempts, deadLetterId, undiscardable };
  }
  const unanswered = sinceRepair.filter(({ type }) => type === 'unknown-outcome').length;
  if (note.type === 'unknown-outcome') {
    const state = sinceRepair.some((each) => each.type === 'retry' && each.stuck) ? 'stuck' : 'retrying';
    return { ...common, state, attempts: unanswered, findingOut: true };
  }
  const state = note.stuck ? 'stuck' : 'retrying';
  // A call that met an outage spends no attempt, but was made all the same.
  const attempts = Math.max(note.attempt, unanswered);
  // A lookup spends no attempt, so what has spent one more is something else, such as storing the verdict.
  const findingOut = (unanswered > 0 && note.attempt <= unanswered) || undefined;
  return { ...common, state, attempts, findingOut, nextAt: Date.parse(note.nextAt) };
}
