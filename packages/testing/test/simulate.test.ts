import { participant } from '@quadrille/core';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { simulate, SimulationError, type World } from '../src/index.ts';
import { findPostgres } from '../src/scratch/server.ts';
import { Databases } from '../src/simulation/databases.ts';
import type { Move } from '../src/simulation/moves.ts';
import { Run } from '../src/simulation/run.ts';
import { onShelf, Opened, Printed, Returned, saleFlow, Short, Taken, till } from './till/till.ts';

// Hundreds of transactions each, on a machine that other tests share.
// On PGlite the simulations take turns on one thread.
vi.setConfig({ testTimeout: 600_000 });

function selling(quantities: number[], bugs?: Parameters<typeof till>[0]) {
  const { desk, sale, approval, store } = till(bugs);
  return async (world: World) => {
    const thanked = new Set<string>();
    const mailer = { send: async (sagaId: string) => void thanked.add(sagaId) };
    const [front, back] = await Promise.all([
      world.start(desk, { deps: { mailer }, retry: ['1s'] }),
      world.start(store, { retry: ['1s'] }),
    ]);
    const sales = new Map(quantities.map((quantity, index) => [`sale-${index + 1}`, quantity]));
    for (const [id, quantity] of sales) {
      world.act(`open ${id}`, () => front.transaction((tx) => front.begin(tx, sale, id, { quantity })));
    }
    world.whenWaiting(approval, (sagaId) =>
      front.transaction((tx) =>
        front.resolve(tx, approval, sagaId, ({ data, succeed, refuse }) =>
          data.quantity < 4 ? succeed({}) : refuse({ reason: 'Too many.' }),
        ),
      ),
    );
    world.always('the shelf never overflows', async () => (await back.transaction(onShelf)) <= 10);
    world.eventually('only what was sold is gone', async (endings) => {
      const sold = [...sales].filter(([id]) => endings.get(id) === 'completed');
      expect(await back.transaction(onShelf)).toBe(sold.reduce((left, [, quantity]) => left - quantity, 10));
      expect(thanked).toEqual(new Set(sold.map(([id]) => id)));
    });
  };
}

const failureOf = (simulation: Promise<unknown>) =>
  simulation.then(
    () => expect.unreachable(),
    (error: unknown) => (error instanceof SimulationError ? error : Promise.reject(error)),
  );

test.concurrent('a sound flow survives every kind of trouble', async () => {
  // These seeds reach every path. If a change moves them, pick others that do.
  const runs = await simulate(selling([1, 3, 4, 2, 3]), { seed: 14, runs: 7 });
  const story = runs.flatMap(({ trace }) => trace).join('\n');
  const expected = [
    'under the same id',
    'under a new id',
    'crashes just before the commit',
    'crashes just after the commit',
    'crashes before it clears its outbox',
    'made to throw',
    'is down',
    'the reply is lost',
    'redrive the dead letter',
    'answer the wait',
    'times out for',
    'meets the deadline',
    'to cancel sale',
    'blocked for good',
    'is abandoned',
    'in one transaction, which rolls back',
  ];
  expect(expected.filter((words) => !story.includes(words))).toEqual([]);
  expect(new Set(runs.flatMap(({ endings }) => [...endings.values()]))).toEqual(
    new Set(['completed', 'cancelled']),
  );
  expect(runs.every(({ endings }) => endings.size === 5)).toBe(true);
  expect(runs.flatMap(({ compared }) => compared)).toContain('store/take run');
});

const calm = ['duplicates', 'resends', 'crashes', 'failures', 'timeouts', 'deadlines', 'cancels'] as const;

describe('it finds', () => {
  test.concurrent('an invariant that breaks only in a race, and shrinks the run to that race', async ({
    expect,
  }) => {
    const { message } = await failureOf(simulate(selling([1, 1, 1], { returns: 0 })));
    expect(message).toMatchInlineSnapshot(`
      "The invariant "only what was sold is gone" does not hold: expected 9 to be 10 // Object.is equality

        outside: open sale-2 → sale.opened
        60 s pass
        desk/sale meets the deadline for sale-2 and cancels the saga → sale.voided
        desk/approve gets sale.voided for sale-2 and has not run, so it is blocked for good
        store/take gets sale.opened for sale-2 and succeeds → goods.taken
        desk/approve gets goods.taken for sale-2 and has nothing to do
        store/take gets sale.opened for sale-2 and has nothing to do
        store/take gets sale.voided for sale-2 and is undone → goods.returned
        desk/sale gets goods.returned for sale-2 and has nothing to do

      To see it again, simulate with { seed: 1, runs: 1 }."
    `);
  });

  test.concurrent('a set-based form with other outcomes, and names the saga', async () => {
    const { message } = await failureOf(
      simulate(selling([1, 1, 1], { manyTakesOne: true }), { groupCommit: true, instances: 1 }),
    );
    expect(message).toMatch(
      /take differs from the plain form for sale-\d, after sale-\d: .*'succeeded'.*'refused'/,
    );
  });

  test.concurrent('a set-based form with other writes, and names the saga', async () => {
    const scenario = selling([1, 2, 1], { manyForgets: 2 });
    const { message } = await failureOf(
      simulate(scenario, { groupCommit: true, instances: 1, without: calm }),
    );
    expect(message).toMatch(
      /store\/take differs from the plain form for sale-2\b.*only the plain form leaves \[moves .*-2/,
    );
  });

  test.concurrent('a handler that throws by itself, which a deadline would otherwise hide', async () => {
    const { message, trace } = await failureOf(simulate(selling([1, 13]), { runs: 1, without: calm }));
    expect(message).toContain('The run of store/take failed for sale-2: Error: Unlucky');
    expect(trace).toHaveLength(2);
  });
});

describe('a handler that loads, decides and saves', () => {
  const stocking = (lock: string, forgets = false) => {
    const desk = participant('desk');
    const sale = desk.origin(saleFlow, {
      complete: { on: Taken, decide: () => ({}) },
      cancel: { on: [Short], deadline: '60s', decide: ({ reason }) => ({ reason }) },
    });
    const store = participant('store', { migrations: new URL('till/migrations', import.meta.url) });
    store.step(saleFlow, 'take', {
      on: Opened,
      succeeds: Taken,
      keys: () => 'pen',
      load: async ({ tx }) =>
        new Map([['pen', (await tx.query<{ quantity: number }>(`table shelves ${lock}`)).rows[0]!]]),
      decide({ data, rows, succeed }) {
        rows.get('pen')!.quantity -= data.quantity;
        return succeed(data);
      },
      save: ({ tx, changed }) => tx.query('update shelves set quantity = $1', [changed.get('pen')!.quantity]),
    });
    store.reaction('print', {
      on: Opened,
      emits: [Printed],
      decide: ({ publish }) => publish(Printed, {}),
      save: ({ tx, sagas }) =>
        tx.query('insert into receipts select unnest($1::text[])', [
          sagas.slice(0, forgets ? 1 : undefined).map(({ sagaId }) => sagaId),
        ]),
    });
    const scenario = async (world: World) => {
      const [front] = await Promise.all([world.start(desk), world.start(store)]);
      const sagas = ['a', 'b', 'c'].map((sagaId) => ({ sagaId, data: { quantity: 1 } }));
      world.act('open', () => front.transaction((tx) => front.beginMany(tx, sale, sagas)));
    };
    return simulate(scenario, { groupCommit: true, instances: 1, runs: 2, without: calm });
  };

  test.concurrent('is compared in a group and alone, and a reaction publishes once', async () => {
    const runs = await stocking('for update');
    const compared = runs.flatMap((run) => run.compared);
    expect(compared).toEqual(expect.arrayContaining(['store/take run', 'store/print react']));
    expect(runs[0]!.trace.join('\n').match(/receipt\.printed/g)).toHaveLength(3);
  });

  test.concurrent('must lock what it changes', async () => {
    expect((await failureOf(stocking(''))).message).toContain(
      'store/take changes rows that its "load" did not lock',
    );
  });

  test.concurrent('must save every saga of a group', async () => {
    expect((await failureOf(stocking('for update', true))).message).toMatch(/store\/print differs.*receipts/);
  });
});

const databases = new Databases(await findPostgres({}));
afterAll(() => databases.drop());

test('the verdict rests on evidence, so it sees a runtime that loses its rows', async () => {
  const brokenBy = async (sql: string, moves: Move[]) => {
    const run = await Run.begin(databases, selling([1]), 1);
    await run.make({ kind: 'chore', name: 'open sale-1' });
    await run.make({ kind: 'relay', participant: 'desk', event: 'sale.opened' });
    const jobs = [{ handler: 'take', sagaId: 'sale-1', kind: 'event', event: 'sale.opened' } as const];
    await run.make({ kind: 'work', participant: 'store', jobs, fault: 'crash-after-commit' });
    await (await databases.of(run.system.services.get('store')!.definition, undefined)).own.query(sql);
    for (const move of moves) await run.make(move);
    return (await run.finish()).map(({ rule, subject }) => `${subject} ${rule}`);
  };
  expect(await brokenBy('select', [])).toEqual([]);
  expect(await brokenBy('delete from quadrille.states', [])).toEqual([
    'store/take ran-twice',
    'store/take never-confirmed',
  ]);
  expect(await brokenBy('delete from quadrille.outbox', [])).toEqual(['store/take unmatched-event']);
  expect(
    await brokenBy(`update quadrille.states set status = 'undone'`, [
      { kind: 'cancel', flow: 'sale', sagaId: 'sale-1' },
    ]),
  ).toEqual(['store/take never-undone']);
});

test('a call that took effect, and that its lookup does not find, is caught', async () => {
  const { desk, sale } = till();
  const brokenWhen = async (finds: boolean) => {
    const courier = participant('courier');
    courier.step(saleFlow, 'book', {
      on: Opened,
      succeeds: Taken,
      effect: {
        call: async ({ data, succeed }) => succeed(data),
        lookup: async ({ data, succeed }) => (finds ? succeed(data) : undefined),
        reverse: async () => {},
      },
      undo: { emits: Returned, run: ({ done }) => done },
    });
    const scenario = async (world: World) => {
      const front = await world.start(desk, { deps: { mailer: { send: async () => {} } } });
      await world.start(courier);
      world.act('open', () => front.transaction((tx) => front.begin(tx, sale, 'sale-1', { quantity: 1 })));
    };
    const run = await Run.begin(databases, scenario, 1);
    const job = { handler: 'book', sagaId: 'sale-1' };
    await run.make({ kind: 'chore', name: 'open' });
    await run.make({ kind: 'relay', participant: 'desk', event: Opened.name });
    await run.make({
      kind: 'work',
      participant: 'courier',
      jobs: [{ ...job, kind: 'event', event: Opened.name }],
    });
    await run.make({
      kind: 'work',
      participant: 'courier',
      jobs: [{ ...job, kind: 'call' }],
      fault: 'lost-reply',
    });
    await run.make({ kind: 'cancel', flow: 'sale', sagaId: 'sale-1' });
    return (await run.finish()).map(({ rule }) => rule);
  };
  expect(await brokenWhen(true)).toEqual([]);
  expect(await brokenWhen(false)).toEqual(['call-forgotten']);
});

test('a simulation that could not fail is refused', async () => {
  await expect(simulate(() => {})).rejects.toThrow(/nothing was tested/);
  await expect(simulate(selling([1]), { runs: 0 })).rejects.toThrow(/"runs" is 0/);
  await expect(simulate(selling([1]), { seed: NaN })).rejects.toThrow(/"seed" is NaN/);
  await expect(simulate(selling([1]), { instances: 0 })).rejects.toThrow(/"instances" is 0/);
  // @ts-expect-error There is no such trouble.
  await expect(simulate(selling([1]), { without: ['crash'] })).rejects.toThrow(/Choose from/);
});
