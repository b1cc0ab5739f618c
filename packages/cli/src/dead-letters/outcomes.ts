import type { Note } from '@quadrille/core';
import { ownTopics } from '@quadrille/core/internal/wire';
import type { DeadLetterNote } from './journal.ts';

const { fateAfter, resultOf } = ownTopics.journal;
const { outcomesOf } = ownTopics.commands;

type Fate = ReturnType<typeof fateAfter>;
export type Request = Parameters<typeof ownTopics.commands.outcomesOf>[1][number];

/** What `--json` calls each outcome that the journal can tell of. */
const NAMES = {
  queued: 'unconfirmed',
  running: 'redriven',
  retrying: 'failed-again',
  'failed-again': 'failed-again',
  mended: 'recovered',
  'too-late': 'overtaken',
  discarded: 'discarded',
  refused: 'discard-refused',
  superseded: 'superseded',
} as const;
export type Outcome = (typeof NAMES)[keyof typeof NAMES];

export interface Repair {
  readonly letter: DeadLetterNote;
  readonly outcome: Outcome;
  /** Why it failed again. */
  readonly cause?: string;
  /** The repair that came first, and what that led to. */
  readonly settledBy?: { action: Request['type']; requestedBy: string; outcome: Outcome };
}

interface Watched {
  readonly letter: DeadLetterNote;
  fate: Fate;
}

/** What the journal says became of dead letters after a command was sent for each. */
export class Outcomes {
  readonly #request: Request;
  readonly #all: readonly Watched[];
  readonly #pending: Set<Watched>;
  /** By the key of their notes in the journal. */
  readonly #byKey = new Map<string, Watched[]>();

  constructor(letters: readonly DeadLetterNote[], request: Request) {
    this.#request = request;
    this.#all = letters.map((letter) => ({ letter, fate: {} }));
    this.#pending = new Set(this.#all);
    for (const watched of this.#all) {
      const key = watched.letter.sagaId ?? watched.letter.taskId;
      if (!this.#byKey.get(key)?.push(watched)) this.#byKey.set(key, [watched]);
    }
  }

  get settled(): boolean {
    return this.#pending.size === 0;
  }

  get repairs(): Repair[] {
    return this.#all.map((watched) => this.#repairOf(watched));
  }

  /** True if the note was news. */
  take(note: Note): boolean {
    const keys = [note.sagaId, 'taskId' in note ? note.taskId : null];
    const news = keys
      .flatMap((key) => this.#byKey.get(key ?? '') ?? [])
      .filter((watched) => {
        const before = watched.fate;
        watched.fate = fateAfter(watched.letter, before, note);
        return watched.fate !== before && this.#pending.has(watched);
      });
    for (const watched of news) {
      const { outcome, settledBy } = this.#repairOf(watched);
      if (!['unconfirmed', 'redriven'].includes(settledBy?.outcome ?? outcome)) this.#pending.delete(watched);
    }
    return news.length > 0;
  }

  #repairOf({ letter, fate }: Watched): Repair {
    const outcome = nameOf(outcomesOf(fate, [this.#request])[0]);
    const result = nameOf(resultOf(fate));
    const cause = result === 'failed-again' ? fate.failure?.message : undefined;
    if (outcome !== 'superseded' || !fate.obeyed) return { letter, outcome, cause };
    const { type: action, requestedBy } = fate.obeyed;
    return { letter, outcome, cause, settledBy: { action, requestedBy, outcome: result } };
  }
}

function nameOf(outcome: string = 'queued'): Outcome {
  return NAMES[outcome as keyof typeof NAMES];
}
