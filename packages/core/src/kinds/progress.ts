/** What the topics show of one handler in one saga. Times are milliseconds since the epoch. */
export interface Progress {
  readonly flowVersion: number;
  readonly startedAt: number;
  readonly deadlineAt: number;
  /** When each of the saga's events first happened. */
  readonly seen: ReadonlyMap<string, number>;
  /** Those of them that this handler emitted. */
  readonly emitted: ReadonlySet<string>;
  /** This handler's notes in the journal, oldest first. */
  readonly notes: readonly { readonly type: string; readonly time: number }[];
}

/** An event that a handler owes. */
export interface Debt {
  readonly event: string;
  /** `resolve` is a step that returned `wait()`; `deadline` is a saga that nothing else will end. */
  readonly work: 'run' | 'resolve' | 'undo' | 'complete' | 'cancel' | 'deadline';
  readonly since: number;
  /** When it should have come. Later than `since` for `resolve` and `deadline`, and after a redrive. */
  readonly dueAt: number;
}

/** Those of `events` that have happened, oldest first. */
export function arrivals({ seen }: Progress, events: readonly string[]): [event: string, time: number][] {
  return [...seen].filter(([event]) => events.includes(event)).toSorted(([, a], [, b]) => a - b);
}
