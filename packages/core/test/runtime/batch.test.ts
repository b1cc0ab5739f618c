import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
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
