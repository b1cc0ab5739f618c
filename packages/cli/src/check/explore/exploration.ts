import type { Move } from '../finding.ts';
import { type Budget, OutOfStates } from './budget.ts';
import type { Machine } from './machine.ts';
import type { Saga } from './saga.ts';
import { type Clause, holds, type Reached, restingStates, shortestTo } from './search.ts';

/** Proving must finish. Shortening what it found has a budget of its own, and may give up. */
export interface Budgets {
  readonly proof: Budget;
  readonly shortening: Budget;
}

export interface Witness {
  readonly moves: readonly Move[];
  readonly shortest: boolean;
}

/** Some of a saga's runs, explored to their ends. */
export interface Exploration {
  restsWith(test: (saga: Saga) => boolean): Witness | undefined;
  shortestTo(clauses: readonly Clause[]): Witness | undefined;
}

/** Keeps only the runs that end with `ending`, if one is given. */
export function explore(machines: readonly Machine[], budgets: Budgets, ending?: Clause): Exploration {
  const resting: readonly Reached[] = [...restingStates(machines, budgets.proof)].filter(
    ({ saga }) => !ending || holds(saga, ending),
  );
  const restsWith: Exploration['restsWith'] = (test) => {
    const reached = resting.find(({ saga }) => test(saga));
    return reached && { moves: reached.moves(), shortest: true };
  };
  return {
    restsWith,
    shortestTo(clauses) {
      const atRest = restsWith((saga) => clauses.every((clause) => holds(saga, clause)));
      if (!atRest) return undefined;
      try {
        return { moves: shortestTo(machines, budgets.shortening, clauses) ?? atRest.moves, shortest: true };
      } catch (error) {
        if (error instanceof OutOfStates) return { ...atRest, shortest: false };
        throw error;
      }
    },
  };
}

export function union(...parts: readonly Exploration[]): Exploration {
  return {
    restsWith: (test) => shortestOf(parts.map((part) => part.restsWith(test))),
    shortestTo: (clauses) => shortestOf(parts.map((part) => part.shortestTo(clauses))),
  };
}

function shortestOf(found: readonly (Witness | undefined)[]): Witness | undefined {
  const witnesses = found.filter((witness) => witness !== undefined);
  const [best] = witnesses.toSorted((a, b) => a.moves.length - b.moves.length);
  return best && { ...best, shortest: witnesses.every(({ shortest }) => shortest) };
}
