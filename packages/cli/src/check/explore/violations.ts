import type { Move, StepRule } from '../finding.ts';
import type { Member } from '../system.ts';
import { actorOf, originIn, type Runs } from './actors.ts';
import { type Budget, OutOfStates } from './budget.ts';
import { withoutDetours } from './detours.ts';
import { type Fact, type Machine, machineOf } from './machine.ts';
import { publisherActor } from './publishers.ts';
import type { Saga } from './saga.ts';
import type { Scenario } from './scenarios.ts';
import { type Clause, holds, type Reached, restingStates, shortestTo } from './search.ts';

export type Violation = { readonly moves?: readonly Move[]; readonly shortest?: boolean } & (
  | { readonly rule: StepRule; readonly step: Member }
  | { readonly rule: 'never-completes' | 'stalls'; readonly step?: undefined }
);

/** Proving must finish. Shortening what it found has a budget of its own, and may give up. */
export interface Budgets {
  readonly proof: Budget;
  readonly shortening: Budget;
}

const COMPLETED: Clause = { anyOf: [0], fact: 'completed' };
const CANCELLED: Clause = { anyOf: [0], fact: 'cancelled' };

/** All that can go wrong in one scenario. Facts stay true, so whatever went wrong still shows at rest. */
export function* violationsIn(origin: Member, scenario: Scenario, budgets: Budgets): Generator<Violation> {
  const { steps, publishers, setting } = scenario;
  const others = [
    ...steps.map((step) => withoutDetours(machineOf(actorOf(step, setting), budgets.proof))),
    ...publishers.map((publisher) => machineOf(publisherActor(publisher, setting), budgets.proof)),
  ];
  const machinesFor = (runs: Runs): Machine[] => [
    machineOf(originIn(runs, origin, setting), budgets.proof),
    ...others,
  ];
  const uncancelled = new Exploration(machinesFor('uncancelled'), budgets);
  const cancelled = new Exploration(machinesFor('cancelled'), budgets);
  const anyRefused: Clause = { anyOf: steps.map((_, index) => index + 1), fact: 'refused' };

  for (const [index, step] of steps.entries()) {
    const has = (fact: Fact): Clause => ({ anyOf: [index + 1], fact });
    const found = {
      'completed-but-undone': uncancelled.shortestTo([COMPLETED, has('undone')]),
      'completed-but-blocked': uncancelled.shortestTo([COMPLETED, has('blocked')]),
      'completed-but-refused': uncancelled.shortestTo([COMPLETED, has('refused')]),
      'cancelled-but-confirmed': cancelled.shortestTo([CANCELLED, has('confirmed')]),
      'never-undone': cancelled.restsWith(
        (saga) => holds(saga, has('ran')) && !holds(saga, has('undone')) && !holds(saga, has('confirmed')),
      ),
      'refusal-ends-by-deadline': uncancelled.restsWith(
        (saga) => isStalled(saga) && holds(saga, has('refused')),
      ),
    };
    for (const [rule, witness] of Object.entries(found)) {
      if (witness) yield { rule: rule as StepRule, step, ...witness };
    }

    if (!cancelled.restsWith((saga) => holds(saga, has('ran')))) {
      if (!step.retired && (step.since ?? 0) <= setting.flowVersion) yield { rule: 'never-runs', step };
    } else if (!step.undoable) {
      const both = [has('ran'), anyRefused];
      const moves =
        cancelled.restsWith((saga) => both.every((clause) => holds(saga, clause))) &&
        shortestTo(machinesFor('no-deadline'), budgets.proof, [...both, CANCELLED]);
      if (moves) yield { rule: 'no-undo-before-refusal', step, moves };
      else yield { rule: 'no-undo', step, ...cancelled.shortestTo([has('ran'), CANCELLED]) };
    }
  }

  const stall = uncancelled.restsWith((saga) => isStalled(saga) && !holds(saga, anyRefused));
  if (!uncancelled.restsWith((saga) => holds(saga, COMPLETED))) yield { rule: 'never-completes', ...stall };
  else if (stall) yield { rule: 'stalls', ...stall };
}

/** Still running, and nobody has anything left to publish. */
function isStalled(saga: Saga): boolean {
  const mayPublish = saga.nodes.some((_, at) => saga.enabled(at).some(({ move }) => move.kind === 'publish'));
  return !holds(saga, COMPLETED) && !mayPublish;
}

type Witness = Required<Pick<Violation, 'moves' | 'shortest'>>;

class Exploration {
  readonly #machines: readonly Machine[];
  readonly #shortening: Budget;
  readonly #resting: readonly Reached[];

  constructor(machines: readonly Machine[], { proof, shortening }: Budgets) {
    this.#machines = machines;
    this.#shortening = shortening;
    this.#resting = [...restingStates(machines, proof)];
  }

  restsWith(test: (saga: Saga) => boolean): Witness | undefined {
    const reached = this.#resting.find(({ saga }) => test(saga));
    return reached && { moves: reached.moves(), shortest: true };
  }

  shortestTo(clauses: readonly Clause[]): Witness | undefined {
    const atRest = this.restsWith((saga) => clauses.every((clause) => holds(saga, clause)));
    if (!atRest) return undefined;
    try {
      return { moves: shortestTo(this.#machines, this.#shortening, clauses) ?? atRest.moves, shortest: true };
    } catch (error) {
      if (error instanceof OutOfStates) return { ...atRest, shortest: false };
      throw error;
    }
  }
}
