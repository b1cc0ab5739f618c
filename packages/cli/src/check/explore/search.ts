import type { Move } from '../finding.ts';
import type { Budget } from './budget.ts';
import type { Fact, Machine, Node } from './machine.ts';
import { Saga } from './saga.ts';

/** True once any of these handlers has this fact. */
export interface Clause {
  readonly anyOf: readonly number[];
  readonly fact: Fact;
}

export interface Reached {
  readonly saga: Saga;
  moves(): Move[];
}

interface Visit {
  readonly nodes: readonly Node[];
  readonly from?: { readonly visit: Visit; readonly move: Move };
}

export function holds({ nodes }: Saga, { anyOf, fact }: Clause): boolean {
  return anyOf.some((handler) => nodes[handler]?.facts.includes(fact));
}

/** Every state in which a saga can come to rest, nearest first, each by a shortest way. */
export function* restingStates(machines: readonly Machine[], budget: Budget): Generator<Reached> {
  // A busy handler must move before the saga can rest.
  for (const reached of breadthFirst(machines, budget, (saga) => saga.busy().map((handler) => [handler]))) {
    if (reached.saga.busy().length === 0) yield reached;
  }
}

/** The fewest moves that make every clause true, if any do. */
export function shortestTo(
  machines: readonly Machine[],
  budget: Budget,
  clauses: readonly Clause[],
): Move[] | undefined {
  const unmet = (saga: Saga): Clause[] => clauses.filter((clause) => !holds(saga, clause));
  // One of an unmet clause's handlers must move before it can be met.
  for (const reached of breadthFirst(machines, budget, (saga) => unmet(saga).map(({ anyOf }) => anyOf))) {
    if (unmet(reached.saga).length === 0) return reached.moves();
  }
  return undefined;
}

function* breadthFirst(
  machines: readonly Machine[],
  budget: Budget,
  seedsOf: (saga: Saga) => (readonly number[])[],
): Generator<Reached> {
  const visits = new Map<string, Visit>();
  const discover = (visit: Visit): void => {
    const key = visit.nodes.map(({ index }) => index).join();
    if (visits.has(key)) return;
    budget.spend();
    visits.set(key, visit);
  };
  discover({ nodes: machines.map(({ first }) => first) });
  for (const visit of visits.values()) {
    const saga = new Saga(visit.nodes);
    yield { saga, moves: () => movesTo(visit) };
    for (const handler of saga.enoughToTry(seedsOf(saga))) {
      for (const { move, to, barred } of saga.enabled(handler)) {
        if (!barred) discover({ nodes: visit.nodes.with(handler, to), from: { visit, move } });
      }
    }
  }
}

function movesTo({ from }: Visit): Move[] {
  return from ? [...movesTo(from.visit), from.move] : [];
}
