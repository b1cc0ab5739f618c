import { participant } from '@quadrille/core';
import { expect, onTestFinished, test, vi } from 'vitest';
import { TaskBoard } from '../../core/src/engine/unit/task-board.ts';
import { simulate, type World } from '../src/index.ts';
import { Opened, Rejected, Returned, saleFlow, Taken } from './till/till.ts';

// On PGlite the simulations take turns on one thread.
vi.setConfig({ testTimeout: 600_000 });

interface Bank {
  readonly charged: Set<string>;
  readonly refunded: Set<string>;
}

const shop = participant<Bank>('shop');
const sale = shop.origin(saleFlow, {
  complete: { on: Taken, run: () => ({}) },
  cancel: { on: [Rejected, Returned], deadline: '60s', run: ({ reason }) => ({ reason }) },
});
shop.step(saleFlow, 'charge', {
  on: Opened,
  succeeds: Taken,
  effect: {
    timeout: '1m',
    call: async ({ deps, sagaId, data, succeed }) => (deps.charged.add(sagaId), succeed(data)),
    lookup: async ({ deps, sagaId, data, succeed }) => (deps.charged.has(sagaId) ? succeed(data) : undefined),
    reverse: async ({ deps, sagaId }) => deps.refunded.add(sagaId),
  },
  undo: { emits: Returned, run: ({ done }) => done },
});

async function charging(world: World) {
  const bank: Bank = { charged: new Set(), refunded: new Set() };
  const front = await world.start(shop, { deps: bank });
  for (const id of ['sale-1', 'sale-2', 'sale-3'])
    world.act(`open ${id}`, () => front.transaction((tx) => front.begin(tx, sale, id, { quantity: 1 })));
  world.eventually('only completed sales are paid for', (endings) =>
    [...endings].every(
      ([id, ending]) => (bank.charged.has(id) && !bank.refunded.has(id)) === (ending === 'completed'),
    ),
  );
}

/** Lets an instance go on with a task whose claim has passed to another. */
function ignoreLostClaims() {
  const planted = vi.spyOn(TaskBoard.prototype, 'heldBy');
  planted.mockImplementation(function (this: TaskBoard<unknown>, { task }) {
    const stored = task && this.of(task).find(({ id, kind }) => id === task.id && kind === task.kind);
    if (stored?.status !== 'pending') return undefined;
    return stored.claim === task?.claim ? stored : task;
  });
  onTestFinished(() => planted.mockRestore());
}

// The first run from this seed meets the race. If a change moves it, pick another that does.
const SEED = 23;

test('two instances race for tasks, freeze and thaw, and the books stay right', async () => {
  const runs = await simulate(charging, { seed: SEED, runs: 6 });
  const story = runs.flatMap(({ trace }) => trace).join('\n');
  const expected = ['shop#1/', 'shop#2/', 'still has in hand', 'freezes, holding', 'thaws', 'has yet to'];
  expect(expected.filter((words) => !story.includes(words))).toEqual([]);
});

test('it finds a task that is run on a claim which has passed to the other instance', async () => {
  ignoreLostClaims();
  const failure = simulate(charging, { seed: SEED, runs: 100 });
  await expect(failure).rejects.toThrow(/^shop\/charge, in sale-\d, breaks G[24]/);
  await expect(failure).rejects.toThrow(
    /shop#\d claims the call of charge for sale-\d, which shop#\d still has in hand/,
  );
});

test('one instance is not enough to find that', async () => {
  ignoreLostClaims();
  expect(await simulate(charging, { seed: SEED, runs: 6, instances: 1 })).toHaveLength(6);
});
