import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { Contention } from '../../src/database/errors.ts';
import { Postgres } from '../../src/database/postgres.ts';
import { participant } from '../../src/index.ts';
import { benchOf } from './fixture.ts';

const owner = participant('owner');
const t = benchOf([owner], (box) =>
  box.query(owner, 'create table seats (n int primary key deferrable initially deferred)'),
);

describe.each([true, false])('statements that share an answer, prepared: %s', (preparedStatements) => {
  let database: Postgres;
  const seats = async () => (await database.query('select n from seats order by n')).map(({ n }) => n);
  const lend = (use) => database.transaction((session) => session.lend(use, { timeoutMs: 30_000 }));
  const TAKE = 'insert into seats values ($1)';

  beforeAll(async () => {
    database = new Postgres({ url: t.box.databaseUrl(owner), poolSize: 1, preparedStatements });
    await database.query('truncate seats');
  });
  afterAll(() => database.close());

  it('each get their own rows', async () => {
    const rows = await database.transaction((session) =>
      Promise.all(['a', 'b'].map((name) => session.query(`select $1::text as ${name}`, [name]))),
    );
    expect(rows).toEqual([[{ a: 'a' }], [{ b: 'b' }]]);
  });

  it('get arrays as they would from `pg`', async () => {
    const text = fc.string({
      unit: fc.constantFrom(...'an"\\{},\' \n\té'.split(''), '😀', 'NULL', '\uD800', '\u0001'),
    });
    const element = fc.oneof(text, fc.double(), fc.boolean(), fc.constantFrom(null, undefined, new Date(0)));
    const arrays = fc.sample(fc.oneof(fc.array(text), fc.array(element, { maxLength: 3 })), {
      seed: 1,
      numRuns: 300,
    });
    const sql = `select ${arrays.map((_, index) => `$${index + 1}::text as a${index}`).join(', ')}`;
    expect(await database.query(sql, arrays)).toEqual(await t.box.query(owner, sql, arrays));
  });

  it('fail if they fail only as they commit', async () => {
    await database.query(TAKE, [1]);
    await expect(database.query(TAKE, [1])).rejects.toMatchObject({ code: '23505' });
    await expect(lend((tx) => tx.query(TAKE, [1]))).rejects.toMatchObject({ code: '23505' });
    expect(await seats()).toEqual([1]);
  });

  it('commit nothing if one in the middle fails', async () => {
    const work = database.transaction(async (session) => {
      for (const n of [2, null, 3]) session.queue(TAKE, [n]);
    });
    await expect(work).rejects.toMatchObject({ code: '23502' });
    expect(await seats()).toEqual([1]);
  });

  it('let a handler go on past its own failure, with the same statement', async () => {
    const sql = 'insert into seats values (8 / $1)';
    await lend((tx) =>
      Promise.allSettled([
        tx.query('savepoint a'),
        tx.query(sql, [0]),
        tx.query('rollback to a'),
        tx.query(sql, [2]),
      ]),
    );
    expect(await seats()).toEqual([1, 4]);
  });

  it('are not spoilt by a value that cannot be sent', async () => {
    await lend(async (tx) => {
      await expect(tx.query('select $1::json', [{ big: 1n }])).rejects.toThrow('BigInt');
      await tx.query(TAKE, [5]);
    });
    expect(await seats()).toEqual([1, 4, 5]);
  });

  it.each([
    ['a call', (session) => session.queueCall('pg_advisory_xact_lock($1)', [1])],
    ['a query', (session) => session.query('select $1::int', [1])],
    ['a script', (session) => session.query('select 1; select 2')],
    ["users' code", (session) => session.lend((tx) => tx.query('select 1'), { timeoutMs: 1000 })],
  ])('have their limits when they begin with %s', async (_, first) => {
    const limits = await database.transaction(
      async (session) => {
        await first(session);
        return session.query(
          `select setting from pg_settings where name in
             ('idle_in_transaction_session_timeout', 'lock_timeout', 'statement_timeout') order by name`,
        );
      },
      { timeoutMs: 7000, lockTimeoutMs: 300 },
    );
    expect(limits.map(({ setting }) => setting)).toEqual(['8000', '300', '8000']);
  });

  it('give up on a lock that their very first call waits for', async () => {
    const holder = new Postgres({ url: t.box.databaseUrl(owner), poolSize: 1 });
    await holder.query('select pg_advisory_lock(2)');
    const work = database.transaction(
      async (session) => session.queueCall('pg_advisory_xact_lock($1)', [2]),
      {
        timeoutMs: 30_000,
        lockTimeoutMs: 20,
      },
    );
    await expect(work.finally(() => holder.close())).rejects.toBeInstanceOf(Contention);
  });

  it.each(['lend', 'lendToHandler'])('leave no role or setting behind after %s', async (how) => {
    const change = (tx) => tx.query(`set app.tenant = 'other'; set role pg_monitor`);
    await database.transaction((session) => session[how](change, { timeoutMs: 30_000 }));
    expect(
      await database.query(`select current_setting('role') as role, current_setting('app.tenant') as tenant`),
    ).toEqual([{ role: 'none', tenant: '' }]);
  });

  it('leave no role behind that a deferred trigger set', async () => {
    await database.query(`
      create table if not exists crowns (n int);
      create or replace function crown() returns trigger language plpgsql as 'begin set role pg_monitor; return null; end';
      drop trigger if exists crown on crowns;
      create constraint trigger crown after insert on crowns initially deferred for each row execute function crown()`);
    const crown = (tx) => tx.query('insert into crowns values (1)');
    await database.transaction((session) => session.lendToHandler(crown, { timeoutMs: 30_000 }));
    expect(await database.query(`select current_setting('role') as role`)).toEqual([{ role: 'none' }]);
  });

  it('leave no temporary table or cursor behind', async () => {
    const sql = 'create temp table scratch (); declare kept cursor with hold for select from scratch';
    await lend((tx) => tx.query(sql));
    const left = `select to_regclass('scratch') as table, array(select name from pg_cursors where is_holdable) as cursors`;
    expect(await database.query(left)).toEqual([{ table: null, cursors: [] }]);
  });

  it('are stopped, and give up their locks, when their code overruns', async () => {
    const work = database.transaction(
      async (session) => {
        await session.query('select pg_advisory_xact_lock(3)');
        await session.lend((tx) => tx.query('select pg_sleep(600)'), { timeoutMs: 500 });
      },
      { timeoutMs: 0, lockTimeoutMs: 0 },
    );
    await expect(work).rejects.toMatchObject({ code: 'TIMED_OUT' });
    await database.query('select pg_advisory_xact_lock(3)');
  });

  it('stay in their transaction when the server has forgotten what was prepared', async () => {
    await database.query('deallocate all');
    const work = lend(async (tx) => {
      for (const n of [6, 7]) await tx.query(`insert into seats values (${n})`).catch(() => {});
      throw new Error('changed my mind');
    });
    await expect(work).rejects.toThrow('changed my mind');
    expect(await seats()).toEqual([1, 4, 5]);
  });
});
