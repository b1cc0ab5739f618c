import type { Ending, Participant, Sagas, Step } from '@quadrille/core';
import type { InstanceOptions, OptionalIfEmpty } from '../scratch/drive.ts';

/**
 * What a scenario sets up, afresh for each run. An invariant fails by throwing, as any assertion
 * does, or by returning false. It must hold for any subset of the actions, since shrinking drops them.
 */
export interface World {
  /** Runs a participant in a clean database. What the scenario itself does with it meets no faults. */
  start<Deps, Tx>(
    participant: Participant<Deps, Tx>,
    ...options: OptionalIfEmpty<InstanceOptions<NoInfer<Deps>, NoInfer<Tx>>>
  ): Promise<Sagas<Tx>>;
  /** Something that the outside does once, at a moment that the seed picks, such as to begin a saga. */
  act(name: string, action: () => unknown): void;
  /** What the outside does, at some later moment, each time this step returns `wait()`. `ask` is set if it serves a command. */
  whenWaiting(step: Step, action: (sagaId: string, ask: string | undefined) => unknown): void;
  /** Must hold after everything that happens. */
  always(name: string, invariant: () => unknown): void;
  /** Must hold once the faults have stopped and all is at rest. It is given each saga's ending. */
  eventually(name: string, invariant: (endings: ReadonlyMap<string, Ending>) => unknown): void;
  /** From 0 up to 1, decided by the seed. */
  readonly random: () => number;
  /** The virtual time, for a fake that must know when a request has expired. */
  readonly now: () => Date;
}

export type Scenario = (world: World) => unknown;
