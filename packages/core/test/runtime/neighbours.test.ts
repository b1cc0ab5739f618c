import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { participant, type Transaction } from '../../src/index.ts';
import { adapterFor } from './adapter.ts';
import { benchOf, fail, jobFlow, migrations, Refused, Started, Worked, write } from './fixture.ts';

type Scene = (tx: Transaction, sagaId: string) => unknown;

const run =
  (...statements: string[]): Scene =>
  async (tx, sagaId) => {
    for (const sql of statements) await (sql === 'write' ? write(tx, sagaId, 'more') : tx.query(sql));
  };
const quietly =
  (...statements: string[]): Scene =>
  async (tx, sagaId) => {
    for (const sql of statements) await Promise.resolve(run(sql)(tx, sagaId)).catch(() => {});
  };

/** Each fails its own saga, and keeps none of its writes. */
const failing: Record<string, Scene> = {
  commits: run('begin', 'write', 'commit'),
  'commits after a comment': run('/* a /* nested */ one */ END'),
  'commits among statements': run(`select ';'; commit and chain; select 1`),
  'starts again': run('rollback', 'begin'),
  'rolls back': run('rollback'),
  throws: () => fail(),
};
const failingWhereSeen: Record<string, Scene> = {
  'hides its commit': quietly('commit', 'write'),
  'commits after a rollback': quietly('rollback', 'begin', 'write', 'commit'),
  'forgets an await': (tx, sagaId) => void run('write', 'write')(tx, sagaId),
  'forgets an await of slow work': (tx, sagaId) =>
    void write(tx, sagaId, 'debit').then(() => sleep(20).then(() => write(tx, sagaId, 'credit'))),
  'uses the savepoint of another': run('rollback to savepoint mine'),
};
/** Each succeeds. */
const untidy: Record<string, Scene> = {
  'sets a tenant': run(`set local app.tenant = 'other'`),
  'sets a tenant in a function': run(`select set_config('app.tenant', 'other', true)`),
  'sets a role': run('set local role pg_monitor'),
  'sets a path': run(`set local search_path = 'pg_catalog'`),
  'keeps a savepoint': run('savepoint mine', 'select 1'),
  'goes back to its savepoint': quietly('savepoint own', 'write', 'select 1 / 0', 'rollback to own'),
  'checks its constraints': run('set constraints all immediate'),
  'has a temporary table': run('create temp table scratch () on commit drop'),
  'says commit in a string': run(`select 'a; commit', $$; rollback$$ -- ; commit`),
};
const untidyWhereSeen: Record<string, Scene> = {
  'keeps a temporary table': run('create temp table scratch ()'),
  'selects into a temporary table': run('select 1 into temporary scratch'),
  'makes a temporary table in a block': run('do $$ begin create table pg_temp.scratch (); end $$'),
  'sets a tenant for the session': run(`set app.tenant = 'other'`),
  'sets a user for the session': run('set session authorization pg_monitor'),
  'leaves one statement unawaited': (tx) => void tx.query('select pg_sleep(0.01)'),
};

const SEEN = `
  insert into marks (saga_id, what) select $1, concat_ws(
    ' ', $2::int, current_user, nullif(current_setting('app.tenant', true), ''), to_regclass('scratch'),
    current_setting('statement_timeout') <> '0'
  )`;

describe.concurrent.each([
  ['its own pool', (url: string) => ({ url, poolSize: 4 }), failingWhereSeen, untidyWhereSeen],
  ['an adapter', adapterFor, {}, {}],
])('in a group on %s', (_, databaseFor, moreFailing, moreUntidy) => {
  const [bad, good] = [
    { ...failing, ...moreFailing },
    { ...untidy, ...moreUntidy },
  ];
  const scenes: Record<string, Scene> = { ...good, ...bad };
  const worker = participant('worker', { migrations });
  worker.step(jobFlow, 'work', {
    on: Started,
    succeeds: Worked,
    refuses: Refused,
    retry: [],
    async run({ tx, sagaId, data, succeed }) {
      data.n -= 10;
      await tx.query(SEEN, [sagaId, data.n]);
      await scenes[sagaId]?.(tx, sagaId);
      return succeed(data);
    },
  });
  const t = benchOf([worker]);
  const settle = async (sagaIds: string[]) => {
    for (const sagaId of sagaIds) await t.box.send(Started, sagaId, { n: 100 });
    const running = await t.box.start(worker, {
      groupCommit: true,
      database: databaseFor(t.box.databaseUrl(worker)),
    });
    const sql = `select saga_id, status from quadrille.states where saga_id = any($1)
      union all select saga_id, status from quadrille.tasks where saga_id = any($1)`;
    const rows = await t.box.until('every saga', async () => {
      const found = await t.box.query<{ saga_id: string; status: string }>(worker, sql, [sagaIds]);
      return found.length === sagaIds.length && found;
    });
    await running.stop();
    return Object.fromEntries(rows.map((row) => [row.saga_id, row.status]));
  };
  const marksOf = async (sagaIds: string[]) => {
    const sql = 'select saga_id, array_agg(what) as marks from marks where saga_id = any($1) group by 1';
    const rows = await t.box.query<{ saga_id: string; marks: string[] }>(worker, sql, [sagaIds]);
    return Object.fromEntries(rows.map((row) => [row.saga_id, row.marks]));
  };
  const amongNeighbours = (names: string[]) => names.flatMap((name) => [name, `after it ${name}`]);

  it('nothing that a handler does reaches another, and each commits whole or not at all', async () => {
    const shareable = Object.keys(good).filter((name) => /sets|savepoint|string/.test(name));
    const rounds = [shareable, Object.keys(scenes).filter((name) => !shareable.includes(name))];
    for (const sagaIds of rounds.map(amongNeighbours)) {
      const healthy = sagaIds.filter((sagaId) => !(sagaId in bad));
      expect(await settle(sagaIds)).toEqual(
        Object.fromEntries(sagaIds.map((sagaId) => [sagaId, sagaId in bad ? 'dead' : 'done'])),
      );
      expect(await marksOf(sagaIds)).toEqual(
        Object.fromEntries(healthy.map((id) => [id, ['90 postgres t']])),
      );
    }

    const transactions = await t.box.query(
      worker,
      'select distinct xmin::text from quadrille.states where saga_id = any($1)',
      [amongNeighbours(shareable)],
    );
    expect(transactions.length < 2 * shareable.length, 'some shared one').toBe(databaseFor !== adapterFor);
    expect((await t.note('starts again', 'dead-letter')).cause.message).toMatch(/ran (COMMIT or )?ROLLBACK/);
  });
});
