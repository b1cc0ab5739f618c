import { expect, it } from 'vitest';
import { participant, plan, type Transaction } from '../../src/index.ts';
import { benchOf, fail, migrations } from '../runtime/fixture.ts';
import { Booked, commands, tripFlow } from './trip.ts';

const [desk, supplier] = [participant('desk', { migrations }), participant('supplier', { migrations })];
const sizes = { complete: [0], cancel: [0], confirm: [0] };
let failures = 2;

function marking(what: keyof typeof sizes) {
  return async ({ tx, sagas }: { tx: Transaction; sagas: readonly { sagaId: string; ask?: string }[] }) => {
    sizes[what].push(sagas.length);
    await tx.query('insert into marks (saga_id, what) select * from unnest($1::text[], $2::text[])', [
      sagas.map(({ sagaId }) => sagaId),
      sagas.map(({ ask }) => ask ?? what),
    ]);
    if (what === 'confirm' && sagas.length === 1 && sagas[0]?.sagaId === '1' && failures-- > 0) fail();
  };
}

const trip = desk.orchestrate(tripFlow, {
  plan: plan(tripFlow)
    .ask('room', commands.room, ({ start }) => ({ n: start.rooms[0]! }))
    .ask('card', commands.card, ({ room }) => ({ n: room.n * 100 })),
  deadline: '1h',
  complete: { decide: ({ answers }) => ({ n: answers.room.n + answers.card.n }), save: marking('complete') },
  cancel: { decide: ({ reason }) => ({ n: reason.length }), save: marking('cancel') },
});
supplier.serve(tripFlow, 'room', {
  command: commands.room,
  retry: ['20ms'],
  decide: ({ data, succeed }) => succeed(data),
  undo: 'nothing',
  confirm: { save: marking('confirm') },
});
supplier.serve(tripFlow, 'card', {
  command: commands.card,
  decide: ({ data, succeed, refuse }) => (data.n % 400 ? succeed(data) : refuse(data)),
  undo: 'nothing',
});

const t = benchOf([desk, supplier]);
const count = async (who: typeof desk, where: string) =>
  (await t.box.query(who, `select from ${where}`)).length;

it('a plan ends sagas in groups, each with its own answers, and confirms each once under its ask', async () => {
  const [origin] = await Promise.all([desk, supplier].map((who) => t.box.start(who, { groupCommit: true })));
  const begin = (numbers: number[]) =>
    origin!.transaction((tx) =>
      origin!.beginMany(
        tx,
        trip,
        numbers.map((n) => ({ sagaId: `${n}`, data: { rooms: [n], isDoubtful: false } })),
      ),
    );
  const confirmed = (rows: number) =>
    t.box.until('the confirms', async () => {
      return (await count(supplier, `quadrille.states where status = 'confirmed'`)) === rows;
    });

  await begin([1]);
  expect(await t.note('1', 'retry')).toMatchObject({ work: 'confirm', ask: 'room' });
  await confirmed(2);
  await t.box.send(Booked, '1', { n: 101 });

  const numbers = Array.from({ length: 79 }, (_, index) => index + 2);
  await begin(numbers);
  await confirmed(120);
  await t.box.until('the endings', async () => (await count(desk, 'marks')) === 80);

  const completed = [1, ...numbers].filter((n) => n % 4);
  const booked = (await t.box.events()).filter(({ type }) => type === Booked.name);
  expect(new Map(booked.map(({ sagaId, data }) => [sagaId, data]))).toEqual(
    new Map(completed.map((n) => [`${n}`, { n: n * 101 }])),
  );
  expect(await t.box.query(supplier, 'select saga_id::int as n, what from marks order by 1')).toEqual(
    completed.map((n) => ({ n, what: 'room' })),
  );
  expect(await count(desk, 'quadrille.plan_parts')).toBe(0);
  for (const each of Object.values(sizes)) expect(Math.max(...each)).toBeGreaterThan(1);
});
