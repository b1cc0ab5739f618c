import { type Ending, QuadrilleError } from '@quadrille/core';
import { findPostgres, type ScratchOptions } from '../scratch/server.ts';
import { Databases } from './databases.ts';
import { type Trouble, TROUBLES } from './moves.ts';
import { Run } from './run.ts';
import { type Failure, shrink } from './shrink.ts';
import { Storm } from './storm.ts';
import type { Scenario } from './world.ts';

export interface SimulationOptions extends ScratchOptions {
  /** Of the first run. Each later run has the next number. Default 1. */
  readonly seed?: number;
  /** Default 10. */
  readonly runs?: number;
  /** Default: on for even seeds, and off for odd ones. */
  readonly groupCommit?: boolean;
  /** Of each participant, from 1 to 5. Default 2. */
  readonly instances?: number;
  /** Kinds of trouble to leave out. Default: none. */
  readonly without?: readonly Trouble[];
}

/** A run in which nothing went wrong. */
export interface SimulatedRun {
  readonly seed: number;
  readonly endings: ReadonlyMap<string, Ending>;
  /** What happened, in words that may change between releases. */
  readonly trace: readonly string[];
  /** The set-based forms that it held to their plain forms, such as `inventory/deduct-stock undo`. */
  readonly compared: readonly string[];
}

const SHOWN_LINES = 80;
const MOST_INSTANCES = 5;

/** A guarantee or an invariant was broken. The message says which, and tells the shortest story found. */
export class SimulationError extends Error {
  override readonly name: string = 'SimulationError';
  readonly seed: number;
  readonly trace: readonly string[];

  constructor(seed: number, problem: string, trace: readonly string[]) {
    const left = trace.length - SHOWN_LINES;
    const shown = [
      ...(left > 0 ? [`(${left} earlier lines are in this error's "trace")`] : []),
      ...trace.slice(-SHOWN_LINES),
    ];
    const story = shown.map((line) => `  ${line}`).join('\n');
    super(`${problem}\n\n${story}\n\nTo see it again, simulate with { seed: ${seed}, runs: 1 }.`);
    this.seed = seed;
    this.trace = trace;
  }
}

/**
 * Runs whole sagas with their real handlers against Postgres, on virtual time, under faults that the
 * seed picks. Throws `SimulationError` when a guarantee or one of the scenario's invariants breaks.
 */
export async function simulate(scenario: Scenario, options: SimulationOptions = {}): Promise<SimulatedRun[]> {
  const { seed: first = 1, runs = 10, instances = 2, groupCommit, without = [] } = options;
  const unknown = without.find((trouble) => !TROUBLES.includes(trouble));
  if (!Number.isSafeInteger(first)) throw mistake(`"seed" is ${first}. Use a whole number.`);
  if (!Number.isSafeInteger(runs) || runs < 1) throw mistake(`"runs" is ${runs}. Use a whole number from 1.`);
  if (!Number.isInteger(instances) || instances < 1 || instances > MOST_INSTANCES)
    throw mistake(`"instances" is ${instances}. Use a whole number from 1 to ${MOST_INSTANCES}.`);
  if (unknown) throw mistake(`"without" has "${unknown}". Choose from ${TROUBLES.join(', ')}.`);
  const troubles = TROUBLES.filter((trouble) => !without.includes(trouble));

  const databases = new Databases(await findPostgres(options));
  const passed: SimulatedRun[] = [];
  try {
    for (let seed = first; seed < first + runs; seed++) {
      const deployment = { instances, groupCommit: groupCommit ?? seed % 2 === 0 };
      const run = await Run.begin(databases, scenario, seed, deployment);
      await new Storm(run, seed, troubles).blow();
      const [violation] = await run.finish();
      const { actions, moves, trace, endings, system } = run;
      if (violation) {
        const failure: Failure = await shrink(databases, scenario, seed, {
          violation,
          deployment,
          actions,
          moves,
          trace,
        });
        throw new SimulationError(seed, failure.violation.message, failure.trace);
      }
      if (system.events.length === 0)
        throw mistake('The scenario published nothing, so nothing was tested. Begin a saga in world.act().');
      passed.push({ seed, endings, trace, compared: [...system.compared].toSorted() });
    }
  } finally {
    await databases.drop();
  }
  return passed;
}

function mistake(message: string): QuadrilleError {
  return new QuadrilleError('INVALID_CONFIGURATION', message);
}
