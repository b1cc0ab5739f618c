import { participant } from '@quadrille/core';
import pg from 'pg';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { specify, Stack } from '../src/index.ts';
import * as sales from './till/till.ts';

const { Approved, Closed, move, onShelf, Opened, Printed, Rejected, Returned, Short, Taken, Voided } = sales;
const { desk, store, sale, approval } = sales.till();
const send = vi.fn(async (_sagaId: string, _key: string) => {});
const [shelf, front] = await Promise.all([specify(store), specify(desk, { deps: { mailer: { send } } })]);
afterAll(() => Promise.all([shelf.close(), front.close()]));

describe('a step', () => {
  const taken = shelf.given(Opened, { quantity: 3 });

  test.concurrent.each([1, 2, 3])('starts from what the migrations left, in scenario %i', (quantity) =>
    shelf.when(Opened, { quantity }).thenEmits(Taken, { quantity }, async ({ tx }) => {
      expect(await onShelf(tx)).toBe(10 - quantity);
      expect((await tx.query('select id::int from moves order by id')).rows).toEqual([{ id: 1 }, { id: 2 }]);
    }),
  );

  test('refuses, and its writes roll back', () =>
    shelf
      .givenTransaction(({ tx }) => move(tx, -9))
      .when(Opened, { quantity: 2 })
      .thenEmits(Short, { reason: 'Too few.' }, async ({ tx }) => {
        expect((await tx.query('select from moves')).rowCount).toBe(2);
      }));

  test('is undone', () =>
    taken.when(Rejected, { reason: 'No.' }).thenEmits(Returned, { quantity: 3 }, async ({ tx }) => {
      expect(await onShelf(tx)).toBe(10);
    }));

  test('ignores a trigger that comes again', () =>
    taken.when(Opened, { quantity: 3 }).thenEmitsNothing(async ({ tx }) => (await onShelf(tx)) === 7));

  test('fails', () => shelf.when(Opened, { quantity: 13 }).thenFails(/Unlucky/));

  test('is not retried once its saga is cancelled', () =>
    shelf
      .givenFailed(Opened, { quantity: 13 })
      .given(Voided, { reason: 'No.' })
      .whenTimePasses('1h')
      .thenEmitsNothing());

  test('waits, and is resolved or times out', async () => {
    const waiting = front.given(Taken, { quantity: 5 });
    await waiting.whenTimePasses('19s').thenEmitsNothing();
    await waiting.whenTimePasses('20s').thenEmits(Rejected, { reason: 'Nobody approved it.' });
    await waiting
      .whenTransaction(({ tx, sagas, sagaId }) =>
        sagas.resolve(tx, approval, sagaId, ({ succeed }) => succeed({})),
      )
      .thenEmits(Approved, {});
  });
});

test('an origin completes, cancels with the reason of the refusal, and keeps its deadline', async () => {
  const begun = front.givenTransaction(({ tx, sagas, sagaId }) =>
    sagas.begin(tx, sale, sagaId, { quantity: 1 }),
  );
  await begun.when(Approved, {}).thenEmits(Closed, {});
  await begun.when(Short, { reason: 'Too few.' }).thenEmits(Voided, { reason: 'Too few.' });
  await begun.whenTimePasses('60s').thenEmits(Voided, { reason: 'It did not finish in time.' });
});

test('a reaction publishes, or makes its call', async () => {
  await shelf.given(Opened, { quantity: 1 }).when(Closed, {}).thenEmits(Printed, {});
  await front.when(Closed, {}).thenHolds(() => expect(send).toHaveBeenCalledOnce());
});

test('a scenario that ends otherwise is rejected', async () => {
  const opened = shelf.when(Opened, { quantity: 1 });
  const unlucky = shelf.when(Opened, { quantity: 13 });
  await expect(opened.thenEmits(Taken, { quantity: 2 })).rejects.toThrow(/quantity: 2/);
  await expect(opened.thenEmits(Returned, { quantity: 1 })).rejects.toThrow(/goods.taken/);
  await expect(opened.thenEmitsNothing()).rejects.toThrow(/goods.taken/);
  await expect(opened.thenFails(/x/)).rejects.toThrow(/none did/);
  await expect(opened.thenHolds(() => false)).rejects.toThrow(/returned false/);
  await expect(unlucky.thenEmitsNothing()).rejects.toThrow(/failed in "when".*Unlucky/);
  await expect(unlucky.thenFails(/Lucky/)).rejects.toThrow(/Unlucky/);
  await expect(shelf.given(Opened, { quantity: 13 }).when(Closed, {}).thenEmitsNothing()).rejects.toThrow(
    /"given"/,
  );
  await expect(shelf.when(Approved, {}).thenEmitsNothing()).rejects.toThrow(/no handler for "sale.approved"/);
  // @ts-expect-error The data is typed by its event.
  await expect(shelf.when(Opened, { quantity: 'one' }).thenEmitsNothing()).rejects.toThrow(/quantity/);
  // @ts-expect-error This participant needs its deps.
  await expect(specify(desk, { postgres: 'localhost' })).rejects.toThrow(/"postgres" is not a URL/);
});

test('handlers get the transaction of an adapter, in a database that is dropped at the end', async () => {
  const counter = participant<undefined, pg.PoolClient & { own: true }>('counter');
  counter.reaction('count', { on: Closed, run: ({ tx }) => tx.query('insert into seen values (1)') });
  const stack = await Stack.find();
  let database = '';
  const spec = await specify(counter, {
    postgres: ` ${stack.databaseUrl('postgres')}\n`,
    async connect(url) {
      database = url;
      const pool = new pg.Pool({ connectionString: url }).on('error', () => {});
      await pool.query('create table seen (n int)');
      return {
        query: async (tx, sql, parameters) => (await tx.query(sql, parameters)).rows,
        close: () => pool.end(),
        async transaction(work) {
          const tx = Object.assign(await pool.connect(), { own: true as const });
          await tx.query('begin');
          return work(tx).finally(() => tx.query('commit').then(() => tx.release()));
        },
      };
    },
  });
  const counted = spec.given(Closed, {}).when(Closed, {});
  try {
    for (const _ of [1, 2])
      await counted.thenHolds(async ({ tx }) => (await tx.query('table seen')).rowCount === 2);
  } finally {
    await spec.close();
  }
  await expect(new pg.Client(database).connect()).rejects.toThrow(/does not exist/);
});
