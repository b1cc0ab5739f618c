import { beforeAll, expect, it } from 'vitest';
import { participant, plan, type RunningParticipant, type Transaction } from '../../src/index.ts';
import { benchOf, fail, migrations } from '../runtime/fixture.ts';
import { Booked, commands, tripFlow } from './trip.ts';

const [desk, supplier] = [participant('desk', { migrations }), participant('supplier', { migrations })];
const sizes = { complete: [0], cancel: [0], confirm: [0] };
let failures = 2;
let failedEndings = 0;

function marking(what: keyof typeof sizes) {
  return async ({ tx, sagas }: { tx: Transaction; sagas: readonly { sagaId: string; ask?: string }[] }) => {
    sizes[what].push(sagas.length);
    await tx.query('insert into marks (saga_id, what) select * from unnest($1::text[], $2::text[])', [
      sagas.map(({ sagaId }) => sagaId),
      sagas.map(({ ask }) => ask ?? what),
    ]);
    if (what === 'confirm' && sagas.length === 1 && sagas[0]?.sagaId === '1' && failures-- > 0) fail();
    if (what === 'complete' && sagas[0]?.sagaId === 'stubborn' && ++failedEndings <= 3) fail();
  };
}

const trip = desk.orchestrate(tripFlow, {
  plan: plan(tripFlow)
    .ask('room', commands.room, ({ start }) => ({ n: start.rooms[0]! }))
    .ask('card', commands.card, ({ room }) => ({ n: room.n * 100 })),
  deadline: '1h',
  retry: ['20ms'],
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
let origin: RunningParticipant;
beforeAll(async () => {
  [origin] = await Promise.all([
    t.box.start(desk, { groupCommit: true }),
    t.box.start(supplier, { groupCommit: true }),
  ]);
});
const count = async (who: typeof desk, where: string) =>
  (await t.box.query(who, `select from ${where}`)).length;

it('a plan ends sagas in groups, each with its own answers, and confirms each once under its ask', async () => {
  const begin = (numbers: number[]) =>
    origin.transaction((tx) =>
      origin.beginMany(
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

it("a plan's ending is tried past its retry schedule", async () => {
  await origin.transaction((tx) => origin.begin(tx, trip, 'stubborn', { rooms: [1], isDoubtful: false }));
  expect(await t.note('stubborn', 'retry', 2)).toMatchObject({ attempt: 3, stuck: true });
  expect((await t.box.waitFor(Booked, 'stubborn')).data).toEqual({ n: 101 });
});
