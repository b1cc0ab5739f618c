/** What the topics show of one handler, in a saga or in one of its asks. Times are milliseconds since the epoch. */
export interface Trail {
  /** When each of the events first happened. */
  readonly seen: ReadonlyMap<string, number>;
  /** Those of them that this handler emitted. */
  readonly emitted: ReadonlySet<string>;
  /** This handler's notes in the journal, oldest first. */
  readonly notes: readonly { readonly type: string; readonly time: number }[];
}

export interface Progress extends Trail {
  readonly flowVersion: number;
  readonly startedAt: number;
  /** Infinity while no deadline can end the saga. */
  readonly deadlineAt: number;
  /** In a plan's saga, the same for each ask. */
  readonly asks: ReadonlyMap<string, Trail>;
}

/** An event that a handler owes. */
export interface Debt {
  readonly event: string;
  /** The ask that it answers, such as `card` or `held/3`. */
  readonly ask?: string;
  /**
   * `resolve` is a step that returned `wait()`; `advance` is a plan's next request; `deadline` is a
   * saga that nothing else will end. In a saga that is unwinding, `answer` is a step that has yet to say
   * whether it ran, and `find-out` one that does not know whether its call took effect. Neither may emit `event`.
   * `confirm` is a step that has yet to read `event`, its saga's ending, and emits nothing.
   */
  readonly work:
    | 'run'
    | 'resolve'
    | 'undo'
    | 'answer'
    | 'find-out'
    | 'confirm'
    | 'halt'
    | 'advance'
    | 'commit'
    | 'complete'
    | 'cancel'
    | 'deadline';
  readonly since: number;
  /**
   * When it should have come. Later than `since` for `resolve` and `deadline`, and after a redrive.
   * Infinity for a wait that nothing limits.
   */
  readonly dueAt: number;
}

/** `at-the-pivot` is a pivot that has been told to act, and `asked-the-pivot` one that has since been asked to halt. */
export const SAGA_PHASES = ['unwinding', 'at-the-pivot', 'asked-the-pivot', 'past-the-pivot'] as const;
export type SagaPhase = (typeof SAGA_PHASES)[number];

/** `held-up` is an ask whose undo waits for the answers to later ones. */
export const ASK_STANDINGS = ['asked', 'done', 'refused', 'held-up', 'recalling', 'recalled'] as const;
export type AskStanding = (typeof ASK_STANDINGS)[number];

/** How a saga stands, for an origin that does more than wait for its ending. */
export interface Outlook {
  readonly phase?: SagaPhase;
  /** Every ask that has been sent, in the plan's order. */
  readonly asks: ReadonlyMap<string, AskStanding>;
  /** The answers that the origin waits for, whoever is to give them. */
  readonly awaits: readonly Debt[];
}

/** Those of `events` that have happened, oldest first. */
export function arrivals({ seen }: Trail, events: readonly string[]): [event: string, time: number][] {
  return [...seen].filter(([event]) => events.includes(event)).toSorted(([, a], [, b]) => a - b);
}

/** Someone has discarded the handler's dead letter, so it will not do the work that it has owed since then. */
export function wasDiscarded({ notes }: Trail, since: number): boolean {
  return notes.some(({ type, time }) => type === 'discarded' && time >= since);
}
