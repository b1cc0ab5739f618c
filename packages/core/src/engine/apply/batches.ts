import { Habit } from '../../database/convoy/habit.ts';
import type { Terms } from '../../database/session.ts';
import type { RowWatcher } from '../../declare/decider/forms.ts';
import { merged } from '../../merged.ts';
import type { Job } from '../job.ts';
import { type Act, type Invocation, oneForEach } from '../runners/action.ts';
import { subjectOf, type Unit } from '../unit/unit.ts';

/** Past 64 savepoints that write, a transaction slows every other connection. */
export const MAX_SAVEPOINTS = 60;

export interface Pending<Tx> {
  readonly job: Job;
  readonly action: Act<Tx>;
}

/** The jobs of one call of users' code. */
type Batch<Tx> = [Pending<Tx>, ...Pending<Tx>[]];

/** Told whose fault a failure would be from now on. */
type Blame = (job: Job | undefined) => void;

/** Jobs that have a set-based form in common run where the first of them stands. */
export function batchesOf<Tx>(pending: readonly Pending<Tx>[]): Batch<Tx>[] {
  const batches = new Map<unknown, Batch<Tx>>();
  for (const each of pending) {
    const { invoke } = each.action;
    const name = invoke?.many ? invoke.batch : each;
    if (!batches.get(name)?.push(each)) batches.set(name, [each]);
  }
  return [...batches.values()];
}

/** Runs a batch's code. Any that join it in a convoy are taken from the front of `behind`. */
export async function runBatch<Tx>(
  unit: Unit<Tx>,
  batch: Batch<Tx>,
  behind: Batch<Tx>[],
  terms: Terms,
  blame: Blame,
): Promise<{ ran: readonly Pending<Tx>[]; results: readonly unknown[] }> {
  const [leader] = batch;
  const { invoke } = leader.action;
  blame(batch.length === 1 ? leader.job : undefined);
  if (!invoke) return { ran: batch, results: [] };
  if (batch.length > 1) return { ran: batch, results: await runMany(unit, invoke, batch, terms, blame) };
  if (!terms.shared || !invoke.batch)
    return { ran: batch, results: [await unit.run(leader.job, invoke.one, terms, invoke.refused)] };

  const habit = habitOf(unit, invoke.batch, leader.job);
  const room = Math.min(habit.length, invoke.refused ? MAX_SAVEPOINTS - unit.session.savepoints : Infinity);
  const members = [leader];
  for (const [next] of behind) {
    if (members.length >= room || next.action.invoke?.batch !== invoke.batch) break;
    members.push(next);
  }
  const results = await runConvoy(unit, members, habit, terms, blame);
  behind.splice(0, results.length - 1);
  return { ran: members.slice(0, results.length), results };
}

async function runMany<Tx>(
  unit: Unit<Tx>,
  { many, batch: name, yields }: Invocation<Tx>,
  batch: Batch<Tx>,
  terms: Terms,
  blame: Blame,
): Promise<readonly unknown[]> {
  const sagas = batch.map(({ job, action }) => merged(subjectOf(job), action.invoke?.input)) as never;
  // Results go by position. A form that sorts its sagas fails here, and each then runs alone.
  if (yields) Object.freeze(sagas);
  const watcher: RowWatcher = { onFaultAt: (position) => blame(batch[position]?.job) };
  const results = await unit.lend((context) => many?.(merged(context, watcher, { sagas })), terms);
  return yields ? oneForEach(results as unknown[], batch, `The set-based form of "${name}"`) : [];
}

function runConvoy<Tx>(
  unit: Unit<Tx>,
  members: readonly Pending<Tx>[],
  habit: Habit,
  terms: Terms,
  blame: Blame,
): Promise<unknown[]> {
  const riders = members.flatMap(({ job, action: { invoke } }) =>
    invoke ? [{ use: unit.bind(job, invoke.one), refused: invoke.refused }] : [],
  );
  return unit.runInConvoy({ riders, habit, onTurn: (position) => blame(members[position]?.job) }, terms);
}

function habitOf<Tx>({ setup: { habits, definition } }: Unit<Tx>, name: string, { handler }: Job): Habit {
  const habit = habits.get(name) ?? new Habit(definition.handlers.get(handler)?.options.concurrency !== 1);
  habits.set(name, habit);
  return habit;
}
