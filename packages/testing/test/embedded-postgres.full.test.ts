import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { afterAll, beforeEach, expect, onTestFinished, test } from 'vitest';
import { TEMPLATE_FILE } from '../src/embedded/postgres/engine.ts';
import { embeddedPostgres } from '../src/embedded/postgres/server.ts';
import { connect, queryOnce } from '../src/stack/postgres.ts';

const home = mkdtempSync(join(tmpdir(), 'embedded-'));
const server = await embeddedPostgres(home, 1000);
await server.ensure('one');
const url = server.urlOf('one');
afterAll(() => server.close().finally(() => rmSync(home, { recursive: true })));
beforeEach(async () => {
  await queryOnce(url, 'drop table if exists t; create table t (n int)');
});

async function client() {
  const made = await connect(url);
  onTestFinished(() => made.end());
  return made;
}
const numbers = async () =>
  (await queryOnce<{ n: number }>(url, 'select n from t order by n')).map(({ n }) => n);

test('the empty database is kept under the version of PGlite that made it', () => {
  const { dependencies } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'));
  expect(TEMPLATE_FILE).toBe(`pglite-${dependencies['@electric-sql/pglite']}.tar`);
  expect(existsSync(join(home, 'embedded', TEMPLATE_FILE))).toBe(true);
});

test('databases share no tables and no turns, and one that is dropped has gone', async () => {
  await (await client()).query('begin');
  await server.ensure('two', ['work_mem=3MB']);
  const sql = `select to_regclass('t') as t, current_setting('work_mem') as memory`;
  expect(await queryOnce(server.urlOf('two'), sql)).toEqual([{ t: null, memory: '3MB' }]);
  await server.drop('two');
  await expect(queryOnce(server.urlOf('two'), sql)).rejects.toMatchObject({ code: '3D000' });
});

test("no client's statement joins another's transaction", async () => {
  const pool = new pg.Pool({ connectionString: url, max: 8 });
  onTestFinished(() => pool.end());
  const errors: string[] = [];
  await Promise.all(
    [1, 2, 3, 4, 5, 6, 7, 8].map(async (n) => {
      const own = await pool.connect();
      await own.query('begin');
      await own.query('insert into t values ($1)', [n]);
      if (n === 4) await own.query('select 1 / $1', [0]).catch(({ code }) => errors.push(code));
      await own.query(n % 2 ? 'commit' : 'rollback');
      own.release();
    }),
  );
  expect(errors).toEqual(['22012']);
  expect(await numbers()).toEqual([1, 3, 5, 7]);
});

test('a connection that is cut leaves nothing behind', async () => {
  const cut = await connect(url);
  await cut.query('begin; insert into t values (1)');
  cut.connection.stream.destroy();
  expect(await numbers()).toEqual([]);
});

test('each client has its own prepared statements', async () => {
  const [first, second] = [await client(), await client()];
  const ask = async (who: pg.Client, n: number) =>
    (await who.query({ name: 'same', text: `select $1::int + ${n} as n`, values: [0] })).rows[0].n;
  expect([await ask(first, 1), await ask(second, 2)]).toEqual([1, 2]);
  await second.query('discard all');
  expect(await ask(first, 1)).toBe(1);
});

test('a client that waits on an idle transaction is told why, and the transaction goes on', async () => {
  const holder = await client();
  await holder.query('begin; set local idle_in_transaction_session_timeout = 10; insert into t values (1)');
  await expect(queryOnce(url, 'insert into t values (2)')).rejects.toThrow('one transaction at a time');
  await holder.query('commit');
  expect(await numbers()).toEqual([1]);
});

test('COPY FROM STDIN is refused, and the database lives on', async () => {
  await expect(queryOnce(url, 'copy t from stdin')).rejects.toThrow('no COPY FROM STDIN');
  expect(await numbers()).toEqual([]);
});

test('migrations may create the usual extensions', async () => {
  for (const name of ['btree_gist', 'citext', 'hstore', 'pg_trgm', 'pgcrypto', 'uuid-ossp'])
    await queryOnce(url, `create extension "${name}"`);
  const sql = `select 'A'::citext = 'a' as same, length(digest('a', 'sha256')), uuid_generate_v4() is not null as id`;
  expect(await queryOnce(url, sql)).toEqual([{ same: true, length: 32, id: true }]);
});
