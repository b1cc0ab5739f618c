import { QuadrilleError } from '../errors.ts';
import type { FlowDeclaration } from './declaration.ts';
import { type EventType, requireName } from './event.ts';

export interface FlowOptions<Start, Completed, Cancelled> {
  /** Stamped on each saga at its start. Raise it when the ending begins to wait for a new step. */
  readonly version: number;
  readonly starts: EventType<Start>;
  /** Confirms every step. */
  readonly completes: EventType<Completed>;
  /** Undoes every step. */
  readonly cancels: EventType<Cancelled>;
}

/** A kind of saga: the contract that its participants share. */
export interface Flow<Start = unknown, Completed = unknown, Cancelled = unknown> extends FlowOptions<
  Start,
  Completed,
  Cancelled
> {
  readonly name: string;
}

/** Declares a kind of saga by the events that start and end it. */
export function flow<Start, Completed, Cancelled>(
  name: string,
  options: FlowOptions<Start, Completed, Cancelled>,
): Flow<Start, Completed, Cancelled> {
  requireName('flow', name);
  requirePositiveInteger(`The version of flow "${name}"`, options.version);
  if (new Set([options.starts.name, options.completes.name, options.cancels.name]).size < 3) {
    throw new QuadrilleError(
      'INVALID_DECLARATION',
      `Flow "${name}" uses one event for two of starts, completes and cancels. Give each its own.`,
    );
  }
  return { name, ...options };
}

export function describeFlow({ name, version, starts, completes, cancels }: Flow): FlowDeclaration {
  return { name, version, starts: starts.name, completes: completes.name, cancels: cancels.name };
}

export function requirePositiveInteger(setting: string, value: number): void {
  if (Number.isSafeInteger(value) && value >= 1) return;
  throw new QuadrilleError('INVALID_DECLARATION', `${setting} is ${value}. Use a whole number from 1.`);
}
