import { describe, expect, it } from 'vitest';
import { openDatabase } from '../../src/database/open.ts';
import { participant, type RunningParticipant, type Transaction } from '../../src/index.ts';
import { adapterFor } from './adapter.ts';
import { benchOf, fail, Started, Worked } from './fixture.ts';
import { workerOf } from './worker.ts';

const raising = (code: string) => `do $$ begin raise 'planted' using errcode = '${code}'; end $$`;
const names = (running: RunningParticipant, problem: RegExp) => () =>
  running.health().problems.some((each) => problem.test(each));

// A try that was claimed before this counts one more, and would then wait for 30 s.
const HURRY =
  'update quadrille.tasks set deferrals = 9, due_at = now() where saga_id = $1 and deferrals <> 9';

function revoked() {
  const { proxy, revoke } = Proxy.revocable({}, {});
  revoke();
  return proxy;
}

// With no retries in the schedule, a mistake is a dead letter at once, and an outage must never be one.
describe.concurrent("a handler's mistake", () => {
  const { worker, runs } = workerOf({ retry: [] });
  let running: RunningParticipant;
  const t = benchOf([worker], async (box) => (running = await box.start(worker, { groupCommit: true })));

  it.each<[string, (tx: Transaction) => Promise<unknown>, RegExp]>([
    ['a parameter too few', (tx) => tx.query('select $1::text, $2::text', ['one']), /supplies 1 parameters/],
    ['a parameter that cannot be sent', (tx) => tx.query('select $1::json', [{ big: 1n }]), /BigInt/],
    ['a file that is not there', (tx) => tx.query(`select pg_read_file('absent')`), /could not open file/],
    [
      'too much in temporary files',
      (tx) =>
        tx.query(
          `set local temp_file_limit = 0; set local work_mem = 64; select count(*) from generate_series(1, 1e5)`,
        ),
      /temp_file_limit/,
    ],
  ])('of %s is not taken for an outage', async (sagaId, mistake, message) => {
    runs.on(sagaId, mistake);
    await t.box.send(Started, sagaId, { n: 1 });
    expect((await t.note(sagaId, 'dead-letter')).cause.message).toMatch(message);
    await expect(running.transaction(mistake)).rejects.toMatchObject({
      name: expect.not.stringMatching(/Unavailable/),
    });
  });

  it('in SQL has a stack that leads to the code that ran it', async () => {
    async function countAbsentees(tx: Transaction) {
      await tx.query('select 1');
      await tx.query('select from absent');
    }
    runs.on('stack', countAbsentees);
    await t.box.send(Started, 'stack', { n: 1 });
    expect((await t.note('stack', 'dead-letter')).cause.stack).toMatch(
      /"absent" does not exist[^]*countAbsentees .*mistakes\.test\.ts[^]*worker\.ts/,
    );
  });

  it.each([
    ['ends its own connection', 'select pg_terminate_backend(pg_backend_pid())'],
    ['makes its transaction read-only', 'set transaction read only'],
  ])('that %s waits in Postgres, and in the end is a dead letter', async (sagaId, sql) => {
    runs.on(sagaId, (tx) => tx.query(sql));
    await t.box.send(Started, sagaId, { n: 1 });
    expect(await t.note(sagaId, 'retry')).toMatchObject({ attempt: 0, cause: { kind: 'unavailable' } });
    await t.box.until('a dead letter', async () => {
      await t.box.query(worker, HURRY, [sagaId]);
      return (await t.tasks(worker, sagaId))[0]?.status === 'dead';
    });
  });

  it.each<[string, () => unknown]>([
    ['undefined', () => undefined],
    ['a symbol', () => Symbol('odd')],
    ['an object with no prototype', () => Object.create(null)],
    ['a revoked proxy', revoked],
    ['a message that is no text', () => Object.assign(new Error('odd'), { message: 5n, stack: {} })],
    [
      'a message that throws',
      () => Object.defineProperty(new Error('odd'), 'message', { get: () => fail() }),
    ],
    [
      'a cause that throws',
      () => Object.defineProperty(new Error('odd'), 'cause', { get: () => Object.keys(revoked()) }),
    ],
    ['half a character and a NUL', () => new Error('\ud83d\0')],
  ])('of throwing %s is stored', async (sagaId, thrown) => {
    runs.on(sagaId, () => Promise.reject(thrown()));
    await t.box.send(Started, sagaId, { n: 1 });
    expect((await t.note(sagaId, 'dead-letter')).cause).toMatchObject({ kind: 'handler-error' });
  });
});

describe.concurrent('a database', () => {
  const { worker, runs } = workerOf({ retry: [] });
  const bystander = participant('bystander');

  describe('that was read-only', () => {
    const t = benchOf([worker, bystander]);

    it('is not ready meanwhile, and takes up work again with no restart', async () => {
      const running = await t.box.start(worker, { groupCommit: true });
      const name = new URL(t.box.databaseUrl(worker)).pathname.slice(1);
      await t.box.query(bystander, `alter database "${name}" set default_transaction_read_only = on`);
      await t.box.query(
        bystander,
        'select pg_terminate_backend(pid) from pg_stat_activity where datname = $1',
        [name],
      );
      await t.box.send(Started, 'held', { n: 1 });
      await t.box.until('the health check to say so', names(running, /^database writes.*read-only/));
      await t.box.query(bystander, `alter database "${name}" reset default_transaction_read_only`);
      await t.box.waitFor(Worked, 'held');
      await t.box.until('health', () => running.health().ready);
      expect(await t.box.notes()).toEqual([]);
    });
  });

  describe('with a full disk', () => {
    const t = benchOf([worker]);

    it('is not ready though small writes still fit, and spends no attempt', async () => {
      const running = await t.box.start(worker);
      let isFull = true;
      runs.on('large', (tx) => isFull && tx.query(raising('53100')));
      await t.box.send(Started, 'large', { n: 1 });
      await t.note('large', 'retry');
      expect(running.health().problems).toContainEqual(expect.stringMatching(/^disk: .*planted/));
      isFull = false;
      await t.box.waitFor(Worked, 'large');
      await t.box.until('health', () => running.health().ready);
    });
  });

  describe('whose tables change under prepared statements', () => {
    const t = benchOf([worker]);

    it('costs no attempt', async () => {
      await t.box.query(worker, `create table things (id int)`);
      await t.box.start(worker, {
        database: { url: t.box.databaseUrl(worker), poolSize: 1, preparedStatements: true },
      });
      for (const change of ['add a int', 'add b int', 'alter id type text']) {
        await t.box.query(worker, `alter table things ${change}`);
        runs.on(change, (tx) => tx.query('select * from things where id = $1', [1]));
        await t.box.send(Started, change, { n: 1 });
        await t.box.waitFor(Worked, change);
      }
      expect(await t.box.notes()).toEqual([]);
    });
  });

  describe('whose address is wrong', () => {
    const t = benchOf([worker]);

    it.each<[string, (url: string) => unknown]>([
      ['a # in the password', (url) => url.replace(/:\w+@/, ':se#cret@')],
      ['a / in the password, after digits', (url) => url.replace(/:\w+@/, ':12/cret@')],
      ['a ? in the password, after digits', (url) => url.replace(/:\w+@/, ':12?cret@')],
      ['no scheme', (url) => url.replace(/.*@/, '')],
      ['a JDBC prefix', (url) => `jdbc:${url}`],
      ['TLS that the server lacks', (url) => `${url}?sslmode=verify-full`],
      ['a missing certificate', (url) => `${url}?sslrootcert=absent.pem`],
      ['an unknown setting', (url) => `${url}?options=-c%20absent%3D1`],
      ['an unknown database, in an adapter', (url) => adapterFor(`${url}_absent`)],
    ])('with %s is refused at once, and no password is shown', async (_, spoil) => {
      const error = await t.box
        .start(worker, { database: spoil(t.box.databaseUrl(worker)) as string })
        .catch((e) => e);
      expect(error).toMatchObject({
        code: 'INVALID_CONFIGURATION',
        message: expect.not.stringContaining('cret'),
      });
    });

    it('by a database that does not exist is not said to be unavailable, whoever asks', async () => {
      const database = openDatabase(`${t.box.databaseUrl(worker)}_absent`);
      await expect(database.query('select 1').finally(() => database.close())).rejects.toThrow(
        /^Postgres refused the connection: database ".*_absent" does not exist\. Create it/,
      );
    });

    it('only by the space around it is used', async () => {
      const running = await t.box.start(worker, { database: ` ${t.box.databaseUrl(worker)}\r\n` });
      expect((await running.transaction((tx) => tx.query('select 1'))).rowCount).toBe(1);
    });
  });
});

describe('a handler that overruns in a statement which cannot be stopped', () => {
  const { worker, runs } = workerOf({ retry: [] });
  const t = benchOf([worker], (box) => box.start(worker, { handlerTimeout: '1s' }));

  it('spends its attempt, though its saga stays locked for a while', async () => {
    let tries = 0;
    runs.on('stubborn', (tx) => {
      tries++;
      return tx.query(`set local statement_timeout = 0; do $$ begin
        perform pg_sleep(60); exception when query_canceled then perform pg_sleep(2.5);
      end $$`);
    });
    await t.box.send(Started, 'stubborn', { n: 1 });
    expect((await t.note('stubborn', 'dead-letter')).cause.message).toMatch(/for over 1000 ms/);
    expect(tries).toBe(1);
  });
});
