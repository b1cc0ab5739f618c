import { describe, expect, it } from 'vitest';
import { participant } from '../../src/index.ts';
import { benchOf, fail, jobFlow, migrations, Refused, Started, Worked, write } from './fixture.ts';
import { workerOf } from './worker.ts';

const range = (count: number) => Array.from({ length: count }, (_, index) => index);

describe('group commit', () => {
  const { worker, runs } = workerOf({ retry: [] });
  const t = benchOf([worker]);

  it('shares transactions, and keeps refusals and faults to their own sagas', async () => {
    const kindOf = (index: number) =>
      index % 7 === 3 ? 'refuses' : index % 50 === 9 ? 'throws' : index % 50 === 16 ? 'swallows' : 'works';
    for (const index of range(150)) {
      if (kindOf(index) === 'throws') runs.on(`${index}`, () => fail());
      // The refusal right behind it would roll back to this one's savepoint, if they shared a name.
      if (kindOf(index) === 'swallows') runs.on(`${index}`, (tx) => tx.query('select 1 / 0').catch(() => {}));
      await t.box.send(Started, `${index}`, { n: kindOf(index) === 'refuses' ? -1 : 1 });
    }
    await t.box.start(worker, { groupCommit: true });
    const settled = `select saga_id, status from quadrille.states union all select saga_id, status from quadrille.tasks`;
    const rows = await t.box.until('every saga', async () => {
      const found = await t.box.query<{ saga_id: string; status: string }>(worker, settled);
      return found.length === 150 && found;
    });
    const expected = { works: 'done', refuses: 'refused', throws: 'dead', swallows: 'dead' };
    expect(Object.fromEntries(rows.map((row) => [row.saga_id, row.status]))).toEqual(
      Object.fromEntries(range(150).map((index) => [index, expected[kindOf(index)]])),
    );
    const marked = await t.box.query<{ id: number }>(
      worker,
      'select saga_id::int as id from marks order by 1',
    );
    expect(marked.map(({ id }) => id)).toEqual(range(150).filter((index) => kindOf(index) === 'works'));
  });
});

describe('set-based handlers', () => {
  const sizes: number[] = [];
  const bulk = participant('bulk', { migrations });
  bulk.step(jobFlow, 'work', {
    on: Started,
    succeeds: Worked,
    refuses: Refused,
    run: ({ data, succeed, refuse }) => (data.n % 2 ? succeed(data) : refuse(data)),
    async runMany({ sagas, succeed, refuse }) {
      sizes.push(sagas.length);
      return sagas.map(({ data }) => (data.n % 2 ? succeed(data) : refuse(data)));
    },
  });
  const t = benchOf([bulk]);

  it('take a backlog in one call and one transaction, and give each saga its own outcome', async () => {
    for (const n of range(40)) await t.box.send(Started, `${n}`, { n });
    await t.box.start(bulk, { groupCommit: true });
    const events = await t.box.until('every answer', async () => {
      const answers = (await t.box.events()).filter(({ type }) => type !== Started.name);
      return answers.length >= 40 && answers;
    });
    for (const { sagaId, type, data } of events) {
      expect({ type, data }).toEqual({
        type: Number(sagaId) % 2 ? Worked.name : Refused.name,
        data: { n: Number(sagaId) },
      });
    }
    expect(sizes).toEqual([40]);
    expect(await t.box.query(bulk, 'select distinct xmin::text from quadrille.states')).toHaveLength(1);
  });
});

describe('a set-based form that sorts its sagas', () => {
  const bulk = participant('bulk');
  bulk.step(jobFlow, 'work', {
    on: Started,
    succeeds: Worked,
    run: ({ data, succeed }) => succeed(data),
    runMany: ({ sagas, succeed }) => Array.prototype.reverse.call(sagas).map(({ data }) => succeed(data)),
  });
  const t = benchOf([bulk]);

  it("gives no saga another's outcome", async () => {
    for (const n of range(6)) await t.box.send(Started, `${n}`, { n });
    await t.box.start(bulk, { groupCommit: true });
    for (const n of range(6)) expect((await t.box.waitFor(Worked, `${n}`)).data).toEqual({ n });
  });
});

describe('handlers that deadlock', () => {
  const crossing = participant('crossing', { migrations });
  crossing.step(jobFlow, 'work', {
    on: Started,
    succeeds: Worked,
    retry: [],
    async run({ tx, sagaId, data, succeed }) {
      await tx.query(`set local deadlock_timeout = '20ms'`);
      for (const lock of data.n % 2 ? [1, 2] : [2, 1])
        await tx.query('select pg_advisory_xact_lock($1), pg_sleep(0.005)', [lock]);
      await write(tx, sagaId, 'run');
      return succeed(data);
    },
  });
  const t = benchOf([crossing], undefined, 2);

  it('spend no retries, with two instances', async () => {
    for (const n of range(16)) await t.box.send(Started, `${n}`, { n });
    await Promise.all([t.box.start(crossing, { groupCommit: true }), t.box.start(crossing)]);
    await t.box.until(
      'every saga',
      async () => (await t.box.query(crossing, 'select from marks')).length === 16,
    );
    expect((await t.box.notes()).filter((note) => note.type === 'dead-letter')).toEqual([]);
  });
});

describe('a handler that loads, decides and saves', () => {
  const saved: number[] = [];
  const seller = participant('seller', { migrations });
  seller.step(jobFlow, 'work', {
    on: Started,
    succeeds: Worked,
    refuses: Refused,
    retry: [],
    keys: () => 'seats',
    async load({ tx }) {
      const { rows } = await tx.query<{ free: number }>('select free from seats for update');
      return new Map([['seats', rows[0]!]]);
    },
    decide({ sagaId, data, rows, succeed, refuse }) {
      const seats = rows.get('seats')!;
      seats.free -= data.n;
      if (sagaId === 'throws') fail();
      return seats.free < 0 ? refuse(data) : succeed(data);
    },
    async save({ tx, changed, succeeded }) {
      saved.push(succeeded.length);
      await tx.query('update seats set free = $1, last = $2', [
        changed.get('seats')!.free,
        succeeded.at(-1)!.sagaId,
      ]);
    },
  });
  const t = benchOf([seller]);

  it('sells each seat once, and keeps a failed decision or save to its own saga', async () => {
    await t.box.query(
      seller,
      `create table seats (free int, last text check (last <> 'unsaved')); insert into seats values (20)`,
    );
    for (const id of ['throws', ...range(30)]) await t.box.send(Started, `${id}`, { n: id === 3 ? 99 : 1 });
    await t.box.start(seller, { groupCommit: true });
    const statuses = `select status, count(*)::int from (
      select status from quadrille.states union all select status from quadrille.tasks) sagas group by 1 order by 1`;
    const settled = (sagas: number) =>
      t.box.until('every saga', async () => {
        const found = await t.box.query<{ status: string; count: number }>(seller, statuses);
        return found.reduce((sum, { count }) => sum + count, 0) === sagas && found;
      });
    expect(await settled(31)).toMatchObject([
      { status: 'dead', count: 1 },
      { status: 'done', count: 20 },
      { status: 'refused', count: 10 },
    ]);
    // The others stay together.
    expect(saved).toEqual([20]);

    await t.box.query(seller, 'update seats set free = free + 1');
    await t.box.send(Started, 'unsaved', { n: 1 });
    expect((await settled(32))[0]).toMatchObject({ status: 'dead', count: 2 });
    const [letter] = await t.box.query<{ why: string }>(
      seller,
      `select cause->>'message' as why from quadrille.tasks where saga_id = 'unsaved'`,
    );
    expect(letter!.why).toContain('seats_last_check');
    expect(await t.box.query(seller, 'select free from seats')).toEqual([{ free: 1 }]);
  });
});
