import type { StepRule } from '../finding.ts';
import { commitAt, type Member, takesPartAt } from '../system.ts';
import { actorOf, originIn, type Runs } from './actors.ts';
import { withoutDetours } from './detours.ts';
import { type Budgets, explore, union, type Witness } from './exploration.ts';
import { type Fact, type Machine, machineOf } from './machine.ts';
import { publisherActor } from './publishers.ts';
import type { Saga } from './saga.ts';
import type { Scenario } from './scenarios.ts';
import { type Clause, holds, shortestTo } from './search.ts';

export type Violation = Partial<Witness> &
  (
    | { readonly rule: StepRule; readonly step: Member }
    | { readonly rule: 'never-completes' | 'stalls' | 'never-ends'; readonly step?: undefined }
  );

const COMMITTED: Clause = { anyOf: [0], fact: 'committed' };
const RELEASED: Clause = { anyOf: [0], fact: 'released' };
const COMPLETED: Clause = { anyOf: [0], fact: 'completed' };
const CANCELLED: Clause = { anyOf: [0], fact: 'cancelled' };

/** All that can go wrong in one scenario. Facts stay true, so whatever went wrong still shows at rest. */
export function* violationsIn(origin: Member, scenario: Scenario, budgets: Budgets): Generator<Violation> {
  const { steps, publishers, setting } = scenario;
  const commits = commitAt(origin, setting.flowVersion) !== undefined;
  const others = [
    ...steps.map((step) => withoutDetours(machineOf(actorOf(step, setting), budgets.proof))),
    ...publishers.map((publisher) => machineOf(publisherActor(publisher, setting), budgets.proof)),
  ];
  const machinesFor = (runs: Runs): Machine[] => [
    machineOf(originIn(runs, origin, setting), budgets.proof),
    ...others,
  ];
  const uncancelled = explore(machinesFor('uncancelled'), budgets);
  const released = commits ? [explore(machinesFor('released'), budgets, CANCELLED)] : [];
  const cancelled = union(explore(machinesFor('cancelled'), budgets), ...released);
  const refusalOf = (test: (step: Member) => boolean): Clause => ({
    anyOf: steps.flatMap((step, index) => (test(step) ? index + 1 : [])),
    fact: 'refused',
  });
  const anyRefused = refusalOf(() => true);

  for (const [index, step] of steps.entries()) {
    const has = (fact: Fact): Clause => ({ anyOf: [index + 1], fact });
    const ran = (saga: Saga): boolean => holds(saga, has('ran'));
    const found = {
      'commit-too-early':
        step.phase !== 'pivot' && union(uncancelled, ...released).shortestTo([COMMITTED, has('refused')]),
      'cancelled-after-pivot': commits && step.phase && cancelled.shortestTo([CANCELLED, has('ran')]),
      'completed-but-undone': uncancelled.shortestTo([COMPLETED, has('undone')]),
      'completed-but-blocked': uncancelled.shortestTo([COMPLETED, has('blocked')]),
      'completed-but-refused': uncancelled.shortestTo([COMPLETED, has('refused')]),
      'cancelled-but-confirmed': cancelled.shortestTo([CANCELLED, has('confirmed')]),
      'never-undone':
        !step.phase &&
        cancelled.restsWith(
          (saga) => ran(saga) && !holds(saga, has('undone')) && !holds(saga, has('confirmed')),
        ),
      'refusal-ends-by-deadline': uncancelled.restsWith(
        (saga) => waitsForDeadline(saga) && holds(saga, has('refused')),
      ),
    };
    for (const [rule, witness] of Object.entries(found)) {
      if (witness) yield { rule: rule as StepRule, step, ...witness };
    }

    if (!union(uncancelled, cancelled).restsWith(ran)) {
      if (!step.retired && takesPartAt(step, setting.flowVersion)) yield { rule: 'never-runs', step };
    } else if (!step.undoable && !(commits && step.phase) && cancelled.restsWith(ran)) {
      const both = [has('ran'), anyRefused];
      const moves =
        cancelled.restsWith((saga) => both.every((clause) => holds(saga, clause))) &&
        shortestTo(machinesFor('no-deadline'), budgets.proof, [...both, CANCELLED]);
      if (moves) yield { rule: 'no-undo-before-refusal', step, moves };
      else yield { rule: 'no-undo', step, ...cancelled.shortestTo([has('ran'), CANCELLED]) };
    }
  }

  // Where another step than the pivot has refused, the go-ahead came too early, which says more.
  const tooEarly = refusalOf(({ phase }) => phase !== 'pivot');
  const hang = uncancelled.restsWith(
    (saga) => isStalled(saga) && !hasDeadline(saga) && !holds(saga, tooEarly),
  );
  if (hang) yield { rule: 'never-ends', ...hang };

  const stall = uncancelled.restsWith((saga) => waitsForDeadline(saga) && !holds(saga, anyRefused));
  if (!uncancelled.restsWith((saga) => holds(saga, COMPLETED))) yield { rule: 'never-completes', ...stall };
  else if (stall) yield { rule: 'stalls', ...stall };
}

/** Still running, and nobody has anything left to publish. */
function isStalled(saga: Saga): boolean {
  const mayPublish = saga.nodes.some((_, at) => saga.enabled(at).some(({ move }) => move.kind === 'publish'));
  return !holds(saga, COMPLETED) && !mayPublish;
}

function hasDeadline(saga: Saga): boolean {
  return !holds(saga, COMMITTED) || holds(saga, RELEASED);
}

function waitsForDeadline(saga: Saga): boolean {
  return isStalled(saga) && hasDeadline(saga);
}
