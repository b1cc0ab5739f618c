import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { definitionOf } from '@quadrille/core/internal/flows';
import { Stack } from '@quadrille/testing';
import { inventory } from '@shop/inventory';
import { order } from '@shop/order';
import { payment } from '@shop/payment';
import { points } from '@shop/points';
import fc from 'fast-check';
import pg from 'pg';
import { afterAll, beforeAll, expect, test } from 'vitest';
import * as plain from '../../src/bench/shops/plain.ts';

// Handlers are called bare here, so that each form meets exactly the same rows. The benchmark's plain
// handlers have the released shop's SQL, so they say what a shop beside this one would store.
type Handler = (context: object) => Promise<unknown>;
type Forms = { run: Handler; runMany: Handler };
type Options = Forms &
  Record<'undo' | 'complete' | 'cancel', Forms> & { confirm?: Handler; confirmMany: Handler };
type Saga = { sagaId: string; [more: string]: unknown };

const database = `set_forms_${randomUUID().slice(0, 8)}`;
const stack = await Stack.find();
const tx = new pg.Client(stack.databaseUrl(database));
const outcomes = {
  succeed: (data: unknown) => ({ outcome: 'succeeded', data }),
  refuse: (data: { reason: string }) => ({ outcome: 'refused', data, reason: data.reason }),
};

beforeAll(async () => {
  await stack.ensureDatabase(database);
  await tx.connect();
  for (const participant of [order, inventory, payment, points]) {
    const folder = `${String(definitionOf(participant).migrations)}/`;
    for (const file of readdirSync(new URL(folder)))
      await tx.query(readFileSync(new URL(file, folder), 'utf8'));
  }
});

afterAll(async () => {
  await tx.end();
  await stack.dropDatabase(database);
});

function optionsOf(participant: { name: string }) {
  return [...definitionOf(participant as typeof order).handlers.values()][0]!.options as unknown as Options;
}

type Apply = (forms: Forms, sagas: Saga[]) => Promise<unknown[]>;
const together: Apply = async ({ runMany }, sagas) =>
  (await runMany({ tx, sagas, ...outcomes })) as unknown[];
const singly: Apply = async ({ run }, sagas) => {
  const results = [];
  for (const saga of sagas) results.push(await run({ tx, ...saga, ...outcomes }));
  return results;
};

type Work = (apply: Apply, options: Options) => Promise<unknown>;
type Pair = [shop: { name: string }, reference: { name: string }];

/** Runs `work` for the reference one by one, and for the shop in a group, and expects the same results and tables. */
async function compare([shop, reference]: Pair, seed: string, tables: string[], work: Work) {
  const seen = [];
  for (const [apply, participant] of [
    [singly, reference],
    [together, shop],
  ] as const) {
    await tx.query(`begin; ${seed}`);
    try {
      const state = [await work(apply, optionsOf(participant))];
      for (const table of tables) {
        const { rows } = await tx.query(
          `select to_jsonb(t) - array['id', 'at', 'placed_at', 'ended_at'] from ${table} t order by 1`,
        );
        state.push(rows);
      }
      seen.push(state);
    } finally {
      await tx.query('rollback');
    }
  }
  expect(seen[1]).toEqual(seen[0]);
}

/** Runs the step for every saga, then undoes every other success and confirms the rest. */
async function checkStep(pair: Pair, seed: string, tables: string[], data: fc.Arbitrary<object>) {
  const kinds = new Set<string>();
  const property = fc.asyncProperty(fc.array(data, { minLength: 1, maxLength: 10 }), (all) =>
    compare(pair, seed, tables, async (apply, step) => {
      const sagas = all.map((data, index) => ({ sagaId: `order-${index}`, data }));
      const results = (await apply(step, sagas)) as { outcome: string; data?: unknown }[];
      for (const result of results) kinds.add(result.outcome);
      const done = sagas.flatMap(({ sagaId }, index) =>
        results[index]!.outcome === 'succeeded' ? { sagaId, done: results[index]!.data } : [],
      );
      const undone = await apply(
        step.undo,
        done.filter((_, index) => index % 2 === 0),
      );
      if (step.confirm)
        await apply(
          { run: step.confirm, runMany: step.confirmMany },
          done.filter((_, index) => index % 2 === 1),
        );
      return { results, undone };
    }),
  );
  await fc.assert(property, { seed: 1, numRuns: 40 });
  return [...kinds].toSorted();
}

const id = fc.constantFrom('a', 'b', 'c', 'NULL', 'un"known, {}');

test('inventory gives the same outcomes and rows for a group as the single-saga SQL', async () => {
  const items = fc.array(fc.record({ sku: id, quantity: fc.constantFrom(1, 2, 3, 1e9) }), {
    minLength: 1,
    maxLength: 3,
  });
  const seed = `insert into stock values ('a', 9, 1), ('b', 4, 0), ('c', 3e9, 0), ('NULL', 20, 0)`;
  expect(
    await checkStep([inventory, plain.inventory], seed, ['stock', 'stock_ledger'], fc.record({ items })),
  ).toEqual(['refused', 'succeeded']);
});

const WALLETS = `insert into wallets values ('a', 100, 100), ('b', 0, 0), ('c', 2e15 + 1, 9e15), ('NULL', 200, 200)`;

test('so does payment', async () => {
  const totalCents = fc.constantFrom(1, 40, 60, 100, 1e15);
  const data = fc.record({ customerId: id, totalCents, payment: fc.constant('wallet') });
  expect(await checkStep([payment, plain.payment], WALLETS, ['wallets', 'payment_ledger'], data)).toEqual([
    'refused',
    'succeeded',
  ]);
});

test('cards and free orders fare the same in a group as alone', async () => {
  const data = fc.record({
    customerId: id,
    totalCents: fc.constantFrom(0, 60),
    payment: fc.constantFrom('wallet', 'card', 'unknown'),
  });
  expect(await checkStep([payment, payment], WALLETS, ['wallets', 'payment_ledger'], data)).toEqual([
    'calling',
    'refused',
    'succeeded',
  ]);
});

test('so does points', async () => {
  const data = fc.record({ customerId: id, amountCents: fc.constantFrom(0, 99, 100, 250, 1e15) });
  const seed = `insert into accounts values ('a', 5, false), ('b', 5, true), ('c', ${Number.MAX_SAFE_INTEGER - 3}, false)`;
  expect(await checkStep([points, plain.points], seed, ['accounts', 'points_ledger'], data)).toEqual([
    'refused',
    'succeeded',
  ]);
});

test('so do the endings of an order', async () => {
  const seed = `insert into orders select n, 'customer-' || n, '[]', n * 1e14, 'wallet' from generate_series(1, 5) n`;
  await compare([order, plain.order], seed, ['orders'], async (apply, { complete, cancel }) => {
    const completed = await apply(complete, [{ sagaId: '2' }, { sagaId: '1' }]);
    expect(completed[0]).toEqual({ customerId: 'customer-2', totalCents: 2e14 });
    const cancelled = await apply(cancel, [
      { sagaId: '4', cause: 'event', reason: 'Out of stock.' },
      { sagaId: '3', cause: 'deadline', reason: 'The order could not be completed before its deadline.' },
      { sagaId: 'lost', cause: 'unknown-saga', reason: 'Never begun.' },
    ]);
    return { completed, cancelled };
  });
});
