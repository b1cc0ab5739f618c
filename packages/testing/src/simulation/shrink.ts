import type { Databases } from './databases.ts';
import type { Move, Violation } from './moves.ts';
import { Run } from './run.ts';
import type { Deployment } from './system.ts';
import type { Scenario } from './world.ts';

/** A count and not a time, so that the same seed shrinks to the same trace on any machine. */
const MAX_REPLAYS = 60;

export interface Failure {
  readonly violation: Violation;
  readonly deployment: Deployment;
  readonly actions: readonly string[];
  /** Those that were chosen. The rest follow from them, in a calm system's order. */
  readonly moves: readonly Move[];
  readonly trace: readonly string[];
}

/** Takes out instances, actions, faults and moves for as long as the same thing still goes wrong. */
export async function shrink(
  databases: Databases,
  scenario: Scenario,
  seed: number,
  found: Failure,
): Promise<Failure> {
  let best = found;
  let replays = 0;

  async function stillFails(
    actions: readonly string[],
    moves: readonly Move[],
    deployment = best.deployment,
  ): Promise<boolean> {
    if (++replays > MAX_REPLAYS) return false;
    const run = await Run.begin(databases, scenario, seed, { ...deployment, only: actions });
    for (const move of moves) if (!run.hasFailed) await run.make(move);
    const made = [...run.moves];
    const { rule, subject } = found.violation;
    const violation = (await run.finish()).find((each) => each.rule === rule && each.subject === subject);
    if (violation) best = { violation, deployment, actions, moves: made, trace: run.trace };
    return violation !== undefined;
  }

  const dropActions = (): Promise<void> =>
    whittle(
      () => best.actions,
      (actions) => (actions.length === 0 ? Promise.resolve(false) : stillFails(actions, best.moves)),
    );
  const dropInstances = async (): Promise<unknown> =>
    best.deployment.instances > 1 &&
    stillFails(best.actions, best.moves, { ...best.deployment, instances: 1 });
  // Many bugs need no particular order at all, and then every later replay is a short one.
  await stillFails(best.actions, []);
  await dropInstances();
  await dropActions();
  if (best.moves.length > 0) await stillFails(best.actions, []);
  await dropInstances();
  await whittle(
    () => best.moves.filter(isTrouble),
    (kept) =>
      stillFails(
        best.actions,
        best.moves.flatMap((move) => (kept.includes(move) ? move : calmed(move))),
      ),
  );
  await whittle(
    () => best.moves,
    (moves) => stillFails(best.actions, moves),
  );
  await dropActions();
  // It is worth a replay beyond the limit, since a story with instances in it says that they matter.
  replays = 0;
  await dropInstances();
  return best;
}

function isTrouble({ kind, fault }: Move): boolean {
  return fault !== undefined || ['repeat', 'cancel', 'wait', 'freeze'].includes(kind);
}

function calmed(move: Move): Move[] {
  const plain = { ...move, fault: undefined };
  return isTrouble(plain) ? [] : [plain];
}

/** Offers the items less a half, then less a quarter, and so on. An offer that is taken changes `items`. */
async function whittle<Item>(
  items: () => readonly Item[],
  offer: (kept: Item[]) => Promise<boolean>,
): Promise<void> {
  for (let size = items().length; size >= 1; size = size === 1 ? 0 : Math.ceil(size / 2)) {
    for (let end = items().length; end > 0; end = Math.min(end - size, items().length)) {
      await offer(items().filter((_, index) => index < end - size || index >= end));
    }
  }
}
