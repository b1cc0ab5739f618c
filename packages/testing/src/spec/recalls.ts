import type { Command, EventType } from '@quadrille/core';
import { recallEventsOf } from '@quadrille/core/internal/driver';

/** The two events by which a plan takes a command back. The data of each is `{}`. */
export interface Recall {
  readonly asks: EventType<object>;
  readonly answers: EventType<object>;
}

/** The request to undo a command, and its answer. */
export function undoOf(command: Command): Recall {
  return recallEventsOf(command, undefined) as Recall;
}

/** The request to halt a pivot that has not acted, and the answer that it never will. */
export function haltOf(command: Command): Recall {
  return recallEventsOf(command, 'pivot') as Recall;
}
