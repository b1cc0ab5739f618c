import type { Note } from '@quadrille/core';
import type { DeadLetterNote } from './journal.ts';

/** `redriven` is confirmed, with no result yet. */
export type Outcome =
  | 'unconfirmed'
  | 'redriven'
  | 'recovered'
  | 'failed-again'
  | 'overtaken'
  | 'discarded'
  | 'discard-refused';

export interface Repair {
  readonly letter: DeadLetterNote;
  outcome: Outcome;
  /** Why it failed again. */
  cause?: string;
}

/** What the journal says became of dead letters after a command was sent for each. */
export class Outcomes {
  readonly repairs: readonly Repair[];
  readonly #pending: Map<string, Repair>;
  readonly #type: 'redrive' | 'discard';

  constructor(letters: readonly DeadLetterNote[], type: 'redrive' | 'discard') {
    this.#type = type;
    this.repairs = letters.map((letter) => ({ letter, outcome: 'unconfirmed' }));
    this.#pending = new Map(this.repairs.map((repair) => [repair.letter.taskId, repair]));
  }

  get settled(): boolean {
    return this.#pending.size === 0;
  }

  /** True if the note was news. */
  take(note: Note): boolean {
    // Someone else asked for that, and it has changed nothing.
    if (note.type === 'discard-refused' && this.#type === 'redrive') return false;
    const repair = 'taskId' in note ? this.#pending.get(note.taskId) : undefined;
    const outcome = repair && outcomeAfter(repair, note);
    if (!outcome) return false;
    repair.outcome = outcome;
    if ('cause' in note) repair.cause = note.cause.message;
    if (outcome !== 'redriven') this.#pending.delete(repair.letter.taskId);
    return true;
  }
}

function outcomeAfter({ letter, outcome }: Repair, note: Note): Outcome | undefined {
  if ('requestedBy' in note) return note.deadLetterId === letter.deadLetterId ? note.type : undefined;
  if (note.type === 'recovered' || note.type === 'overtaken') return note.type;
  return outcome === 'redriven' && (note.type === 'retry' || note.type === 'dead-letter')
    ? 'failed-again'
    : undefined;
}
