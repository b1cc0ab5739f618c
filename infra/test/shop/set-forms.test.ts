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

// Handlers are called bare here, so that the two forms meet exactly the same rows.
type Handler = (context: object) => Promise<unknown>;
type Forms = { run: Handler; runMany: Handler };
type Options = Forms &
  Record<'undo' | 'complete' | 'cancel', Forms> & { confirm?: Handler; confirmMany: Handler };
type Saga = { sagaId: string; [more: string]: unknown };

const database = `set_forms_${randomUUID().slice(0, 8)}`;
const stack = await Stack.find();
const tx = new pg.Client(stack.databaseUrl(database));
const outcomes = {
  succeed: (done: unknown) => ({ done }),
  refuse: (refusal: unknown) => ({ refusal }),
  call: () => ({ call: true }),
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

/** Runs `work` in each form from the same start, and expects the same results and the same tables. */
async function compare(seed: string, tables: string[], work: (apply: Apply) => Promise<unknown>) {
  const seen = [];
  for (const apply of [singly, together]) {
    await tx.query(`begin; ${seed}`);
    try {
      const state = [await work(apply)];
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
async function checkStep(
  participant: { name: string },
  seed: string,
  tables: string[],
  data: fc.Arbitrary<object>,
) {
  const step = optionsOf(participant);
  const kinds = new Set<string>();
  const property = fc.asyncProperty(fc.array(data, { minLength: 1, maxLength: 10 }), (all) =>
    compare(seed, tables, async (apply) => {
      const sagas = all.map((data, index) => ({ sagaId: `order-${index}`, data }));
      const results = (await apply(step, sagas)) as { done?: unknown }[];
      for (const result of results) kinds.add(Object.keys(result).join());
      const done = sagas.flatMap(({ sagaId }, index) =>
        results[index]!.done ? { sagaId, ...results[index] } : [],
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
  await fc.assert(property, { seed: 1, numRuns: 60 });
  return [...kinds].toSorted();
}

const id = fc.constantFrom('a', 'b', 'c', 'NULL', 'un"known, {}');

test('inventory gives the same outcomes and rows for a group as one by one', async () => {
  const items = fc.array(fc.record({ sku: id, quantity: fc.constantFrom(1, 2, 3, 1e9) }), {
    minLength: 1,
    maxLength: 3,
  });
  const seed = `insert into stock values ('a', 9, 1), ('b', 4, 0), ('c', 3e9, 0), ('NULL', 20, 0)`;
  expect(await checkStep(inventory, seed, ['stock', 'stock_ledger'], fc.record({ items }))).toEqual([
    'done',
    'refusal',
  ]);
});

test('so does payment', async () => {
  const data = fc.record({
    customerId: id,
    totalCents: fc.constantFrom(0, 1, 40, 60, 100, 1e15),
    payment: fc.constantFrom('wallet', 'wallet', 'wallet', 'card', 'unknown'),
  });
  const seed = `insert into wallets values ('a', 100, 100), ('b', 0, 0), ('c', 2e15 + 1, 9e15), ('NULL', 200, 200)`;
  expect(await checkStep(payment, seed, ['wallets', 'payment_ledger'], data)).toEqual([
    'call',
    'done',
    'refusal',
  ]);
});

test('so does points', async () => {
  const data = fc.record({ customerId: id, amountCents: fc.constantFrom(0, 99, 100, 250, 1e15) });
  const seed = `insert into accounts values ('a', 5, false), ('b', 5, true), ('c', ${Number.MAX_SAFE_INTEGER - 3}, false)`;
  expect(await checkStep(points, seed, ['accounts', 'points_ledger'], data)).toEqual(['done', 'refusal']);
});

test('so do the endings of an order', async () => {
  const { complete, cancel } = optionsOf(order);
  const seed = `insert into orders select n, 'customer-' || n, '[]', n * 1e14, 'wallet' from generate_series(1, 5) n`;
  await compare(seed, ['orders'], async (apply) => {
    const completed = await apply(complete, [{ sagaId: '2' }, { sagaId: '1' }]);
    expect(completed[0]).toEqual({ customerId: 'customer-2', totalCents: 2e14 });
    const cancelled = await apply(cancel, [
      { sagaId: '4', cause: 'event', reason: 'Out of stock.' },
      { sagaId: '3', cause: 'deadline', reason: 'Too slow.' },
      { sagaId: 'lost', cause: 'unknown-saga', reason: 'Never begun.' },
    ]);
    return { completed, cancelled };
  });
});
