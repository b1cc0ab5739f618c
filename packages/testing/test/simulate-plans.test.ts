import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { Move } from '../../core/src/engine/runners/plan/move.ts';
import { Walk } from '../../core/src/kinds/plan/walk.ts';
import { simulate, type World } from '../src/index.ts';
import { findPostgres } from '../src/scratch/server.ts';
import { Databases } from '../src/simulation/databases.ts';
import { Run } from '../src/simulation/run.ts';
import { Storm } from '../src/simulation/storm.ts';
import { agency, type Bank, hotel, postOf, reviewing, ticketing, tour } from './till/tour.ts';

vi.setConfig({ testTimeout: 180_000 });

function touring(...prices: number[]) {
  return async (world: World) => {
    const bank: Bank = { charged: new Set(), refunded: new Set() };
    const [front, back] = await Promise.all([world.start(agency), world.start(hotel, { deps: bank })]);
    for (const n of prices)
      world.act(`book ${n}`, () => front.transaction((tx) => front.begin(tx, tour, `tour-${n}`, { n })));
    for (const step of [reviewing, ticketing]) {
      world.whenWaiting(step, (sagaId, ask) =>
        back.transaction((tx) =>
          back.resolve(tx, step, { sagaId, ask }, ({ data, succeed }) => succeed(data)),
        ),
      );
    }
    world.eventually('only completed tours are paid for', (endings) =>
      [...endings].every(
        ([id, ending]) => (bank.charged.has(id) && !bank.refunded.has(id)) === (ending === 'completed'),
      ),
    );
  };
}

function posting(commits: boolean) {
  const { post, box } = postOf({ commits });
  return async (world: World) => {
    const front = await world.start(post);
    for (const id of ['box-1', 'box-2', 'odd-1'])
      world.act(id, () => front.transaction((tx) => front.begin(tx, box, id, { n: 1 })));
  };
}

const databases = new Databases(await findPostgres({}));
afterAll(() => databases.drop());

/** What the first run to go wrong breaks. Unlike `simulate`, it spends no time on shrinking. */
async function firstBreach(scenario: (world: World) => unknown) {
  for (let seed = 1; seed <= 100; seed++) {
    const run = await Run.begin(databases, scenario, seed);
    await new Storm(run, seed, ['deadlines']).blow();
    const [violation] = await run.finish();
    if (violation) return violation.message;
  }
  return 'nothing';
}

const missingFrom = (runs: { trace: readonly string[] }[], expected: string[]) =>
  expected.filter((words) => !runs.some(({ trace }) => trace.join('\n').includes(words)));

test('a plan survives every kind of trouble', async () => {
  // These seeds reach every path. If a change moves them, pick others that do.
  const runs = await simulate(touring(5, 7, 10), { seed: 9, runs: 3 });
  const expected = [
    '→ tour.booked',
    '→ tour.dropped',
    'room.undo (room/1)',
    'reverses its call',
    'is abandoned',
    'answers again',
    'asks the pivot to halt',
    '→ ticket.halted',
    'passes the point of no return',
  ];
  expect(missingFrom(runs, expected)).toEqual([]);
  expect(runs.every(({ endings }) => endings.size === 3)).toBe(true);
});

test('it finds a plan that does not wait for the answer to an undo', async () => {
  // oxlint-disable-next-line typescript/unbound-method
  const { back } = Walk.prototype;
  const planted = vi.spyOn(Walk.prototype, 'back').mockImplementation(function (this: Walk, steps, scope) {
    return steps.map((node) => back.call(this, [node], scope)).every(Boolean);
  });
  onTestFinished(() => planted.mockRestore());
  await expect(simulate(touring(7), { instances: 1 })).rejects.toThrow(
    /breaks G8: "room\/\d" was undone before "card", which comes after it/,
  );
});

test('it finds a plan that unwinds without asking its pivot', async () => {
  // oxlint-disable-next-line typescript/unbound-method
  const { decide } = Move.prototype;
  const planted = vi.spyOn(Move.prototype, 'decide').mockImplementation(function (
    this: Move<unknown>,
    input,
    cause,
  ) {
    if (input.kind === 'cancel') Reflect.deleteProperty(this.state.top.asks ?? {}, 'ticket');
    return decide.call(this, input, cause);
  });
  onTestFinished(() => planted.mockRestore());
  expect(await firstBreach(touring(1))).toMatch(/breaks G9: the pivot took effect/);
});

test('a choreographed flow keeps G9 if its origin commits, and is found out if not', async () => {
  const runs = await simulate(posting(true), { runs: 3 });
  expect(missingFrom(runs, ['point of no return → box.go', '→ box.delivered', '→ box.lost'])).toEqual([]);
  expect(await firstBreach(posting(false))).toMatch(/breaks G9: the pivot took effect/);
});
