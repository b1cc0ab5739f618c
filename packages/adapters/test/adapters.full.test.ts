import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { event, participant } from '@quadrille/core';
import { checkAdapter, type Sandbox, sandbox } from '@quadrille/testing';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { pgAdapter } from '../src/pg.ts';
import { prismaAdapter } from '../src/prisma.ts';
import { BOOKED_AT, type Library, poolOn } from './libraries/library.ts';
import * as plain from './libraries/pg.ts';

const HERE = import.meta.dirname;
const Booked = event('trip.booked', { type: 'record', name: 'Booked', fields: [] });
const agency = participant<undefined, unknown>('agency', { publishes: [Booked] });
// With no such engine named, Prisma's command would download one that only migrations need.
const env = { ...process.env, CHECKPOINT_DISABLE: '1', PRISMA_SCHEMA_ENGINE_BINARY: process.execPath };
const run = (tool: string, ...args: string[]) =>
  promisify(execFile)(join(HERE, tool), args, { cwd: HERE, env });

let box: Sandbox;
beforeAll(async () => {
  await run('../node_modules/.bin/prisma', 'generate', '--schema', 'prisma/schema.prisma');
  box = await sandbox([agency], { partitions: 1 });
  await box.query(agency, 'create table trips (id text primary key, booked_at timestamptz not null)');
});
afterAll(() => box.close());

async function started<Tx>(library: Library<Tx>) {
  const sagas = await box.start(agency, { database: library.adapter });
  onTestFinished(() => sagas.stop().then(() => void library.close()));
  return sagas;
}

describe.each(['pg', 'kysely', 'drizzle', 'typeorm', 'prisma'])('%s', (name) => {
  const open = async (url: string): Promise<Library<unknown>> =>
    (await import(`./libraries/${name}.ts`)).open(url);

  test('keeps every rule, those of watch too', async () => {
    expect(await checkAdapter(open)).toContain("keeps a nested handler's settings from its caller");
  });

  test("has its models work in Quadrille's transaction, and lets Quadrille join its own", async () => {
    const library = await open(box.databaseUrl(agency));
    const sagas = await started(library);
    expect(await sagas.transaction((tx) => library.book(tx, `${name} ours`))).toEqual(BOOKED_AT);
    const failing = sagas.transaction((tx) =>
      library.book(tx, `${name} failed`).then(() => Promise.reject(7)),
    );
    await expect(failing).rejects.toBe(7);
    await library.own(async (tx) => {
      await library.book(tx, `${name} theirs`);
      await sagas.publish(tx, Booked, name, {});
    });
    await box.waitFor(Booked, name);
    const rows = await box.query(agency, 'select id from trips where id like $1 order by id', [`${name} %`]);
    expect(rows).toEqual([{ id: `${name} ours` }, { id: `${name} theirs` }]);
  });
});

test('each is used with no cast, and keeps the types of its library', async () => {
  const answer = await run('../../../node_modules/.bin/tsc', '-p', '.').catch((error) => error);
  expect(answer.stdout).toBe('');
});

test("Prisma's time limit ends the application's transaction whole, and never Quadrille's", async () => {
  const library = (await import('./libraries/prisma.ts')).open(box.databaseUrl(agency), 100);
  const sagas = await started(library);
  await sagas.transaction((tx) => library.adapter.query(tx as never, 'select pg_sleep(0.3)', []));
  const late = library.own(async (tx) => {
    await library.adapter.query(tx, 'select pg_sleep(0.3)', []);
    await library.adapter.query(tx, "insert into trips values ('late', now())", []);
  });
  await expect(late).rejects.toThrow(/expired|closed/);
  expect(await box.query(agency, "select from trips where id = 'late'")).toEqual([]);
});

test('a pool that Prisma does not use is named as the mistake', async () => {
  const library = (await import('./libraries/prisma.ts')).open(box.databaseUrl(agency));
  onTestFinished(() => void library.close());
  const database = prismaAdapter({ $transaction: (work) => library.adapter.transaction(work) }, poolOn(''));
  await expect(box.start(agency, { database })).rejects.toThrow('does not use the pool');
});

describe('the suite itself', () => {
  test('passes an adapter with no watch, and asks less of it', async () => {
    const kept = await checkAdapter((url) => {
      const { adapter, ...rest } = plain.open(url);
      return { ...rest, adapter: { ...adapter, watch: undefined } };
    });
    expect(kept).toContain('fails a transaction that does not await its cancel');
    expect(kept).not.toContain("keeps a nested handler's settings from its caller");
  });

  test('fails one that queries outside the transaction', async () => {
    const failing = checkAdapter((url) => {
      const pool = poolOn(url);
      const query = async (_tx: unknown, sql: string, values: unknown[]) =>
        (await pool.query(sql, values)).rows;
      return {
        adapter: { ...pgAdapter(pool), query },
        execute: (tx, sql) => tx.query(sql),
        close: () => pool.end(),
      };
    });
    await expect(failing).rejects.toThrow(/rolls back when the work rejects.*The row of query\(\) was kept/);
  });

  test('fails one whose watch shows nothing', async () => {
    const failing = checkAdapter((url) => {
      const { adapter, ...rest } = plain.open(url);
      return { ...rest, adapter: { ...adapter, watch: (tx) => new Proxy(tx, {}) } };
    });
    await expect(failing).rejects.toThrow(/nested handler's settings[^]*refuses a ROLLBACK[^]*was kept past/);
  });
});
