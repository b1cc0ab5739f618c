import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { Postgres } from '../../src/database/postgres.ts';
import { alone, applyGroup } from '../../src/engine/apply/group.ts';
import { participant, type Transaction } from '../../src/index.ts';
import { engineOf } from './engine.ts';
import { benchOf, fail, gate, jobFlow, migrations, Refused, Started, Worked } from './fixture.ts';

/** A handler's work. It refuses by resolving to false. */
type Scene = (tx: Transaction, sagaId: string, n: number) => Promise<unknown>;

const MARK = 'insert into marks (saga_id, what) values ($1, $2)';
const SPEND = `
  with spent as (update purse set coins = coins - $2 returning coins)
  insert into marks (saga_id, what) select $1, coins from spent returning what::int as coins`;
const mark: Scene = (tx, sagaId) => tx.query(MARK, [sagaId, 'plain']);
const range = (count: number) => Array.from({ length: count }, (_, index) => index);

let scene = mark;
let [underWay, mostAtOnce] = [0, 0];

function workerOf(name: string, concurrency?: number) {
  const worker = participant(name, { migrations });
  worker.step(jobFlow, 'work', {
    on: Started,
    succeeds: Worked,
    refuses: Refused,
    concurrency,
    async run({ tx, sagaId, data, succeed, refuse }) {
      mostAtOnce = Math.max(mostAtOnce, ++underWay);
      try {
        return (await scene(tx, sagaId, data.n)) === false ? refuse(data) : succeed(data);
      } finally {
        underWay--;
      }
    },
  });
  return worker;
}

const [worker, oneAtATime] = [workerOf('worker'), workerOf('single', 1)];
const t = benchOf([worker, oneAtATime], (box) =>
  box.query(worker, 'create table purse as select 0 as coins; grant insert on marks to pg_monitor'),
);
let serial = 0;

describe.each([true, false])('handlers of one statement, prepared: %s', (preparedStatements) => {
  const databases = new Map<object, Postgres>();
  beforeAll(() => {
    for (const each of [worker, oneAtATime])
      databases.set(each, new Postgres({ url: t.box.databaseUrl(each), poolSize: 1, preparedStatements }));
  });
  afterAll(() => Promise.all([...databases.values()].map((each) => each.close())));

  const query = (sql: string, parameters?: unknown[]) => databases.get(worker)!.query(sql, parameters);

  /** An engine that has seen its handler often enough, and a way to give it a group with a saga for each number. */
  async function accustomed(which = worker) {
    const { setup } = await engineOf(which, databases.get(which)!, t.box);
    async function group(given: Scene, numbers: number[], handlerTimeoutMs = 30_000) {
      [scene, mostAtOnce] = [given, 0];
      const jobs = numbers.map((n) => ({
        sagaId: `saga-${++serial}`,
        handler: 'work',
        kind: 'event' as const,
        envelope: { id: `event-${serial}`, type: Started.name, time: Date.now() },
        decoded: () => ({ n }),
      }));
      const progress = alone();
      let error: unknown;
      // No time cap ends it early, so that the groups are the same on any machine.
      const timeless = {
        ...setup,
        handlerTimeoutMs,
        timers: Object.create(setup.timers, { elapsed: { value: () => 0 } }),
      };
      await applyGroup(timeless, jobs, progress).catch((thrown) => (error = thrown));
      const stored = await setup.database.query<{ status: string | null; marks: string[] }>(
        `select (select status from quadrille.states where saga_id = id),
           array(select what from marks where saga_id = sagas.id order by marks.id) as marks
         from unnest($1::text[]) with ordinality as sagas (id, n) order by n`,
        [jobs.map(({ sagaId }) => sagaId)],
      );
      const outcomes = stored.map(({ status, marks }) => [status ?? 'nothing', ...marks].join(' '));
      return { outcomes, error, culprit: jobs.findIndex((job) => job === progress.culprit), mostAtOnce };
    }
    for (const _ of range(2)) await group(mark, range(60));
    return group;
  }

  it('give what they would one after another, though some write and then refuse', async () => {
    const spend: Scene = async (tx, sagaId, n) => {
      if (n === 0) return false;
      if (n === 1) return tx.query('select 1 / $1::int', [0]).catch(() => false);
      return (await tx.query<{ coins: number }>(SPEND, [sagaId, n])).rows[0]!.coins >= 0;
    };
    const prices = fc.array(fc.integer({ min: 0, max: 20 }), { minLength: 2, maxLength: 25, size: 'max' });
    const group = await accustomed();
    await fc.assert(
      fc.asyncProperty(fc.nat(200), prices, async (coins, numbers) => {
        await group(mark, range(20));
        await query('update purse set coins = $1', [coins]);
        const { outcomes, error, mostAtOnce: together } = await group(spend, numbers);
        expect(error).toBeUndefined();
        expect(outcomes).toEqual(
          numbers.map((n) => (n < 2 || n > coins ? 'refused' : `done ${(coins -= n)}`)),
        );
        expect(await query('select coins from purse')).toEqual([{ coins }]);
        // One that sends no statement ends its convoy.
        expect(together).toBeGreaterThan(numbers[0] === 0 ? 0 : 1);
      }),
      { seed: 1, numRuns: 20 },
    );
  });

  it("do not see each other's settings, and keep the transaction's limits", async () => {
    const untidy: Scene = (tx, sagaId, n) =>
      tx
        .query(
          `with seen as materialized (
             select concat_ws(' ', current_user, nullif(current_setting('app.tenant', true), ''),
               current_setting('lock_timeout')) as what
           ) insert into marks (saga_id, what) select $1, what from seen returning
             set_config('app.tenant', 'other', $2), set_config('lock_timeout', '0', $2), set_config('role', 'pg_monitor', $2)`,
          [sagaId, n % 2 === 0],
        )
        .then(() => n !== 3);
    const result = await (await accustomed())(untidy, range(6));
    expect(result.mostAtOnce).toBe(6);
    expect(result.outcomes).toEqual(range(6).map((n) => (n === 3 ? 'refused' : 'done postgres 2s')));
  });

  it('may use one array for the parameters of all', async () => {
    const [parameters, words] = [[] as unknown[], [] as number[]];
    const thrifty: Scene = (tx, sagaId, n) => {
      words[0] = n;
      return tx.query(MARK, Object.assign(parameters, [sagaId, words]));
    };
    const result = await (await accustomed())(thrifty, range(3));
    expect(result).toMatchObject({ mostAtOnce: 3, outcomes: range(3).map((n) => `done {"${n}"}`) });
  });

  it('lose their group to one that sends a second statement, and from then on take turns', async () => {
    const twice: Scene = async (tx, sagaId, n) => {
      const { rows } = await tx.query<{ id: number }>(`${MARK} returning id`, [sagaId, 'first']);
      // Behind a neighbour's insert, this would have been given the neighbour's id.
      const second = `insert into marks (saga_id, what) select $1, currval('marks_id_seq') = $2`;
      if (n === 1) await tx.query(second, [sagaId, rows[0]!.id]);
    };
    const group = await accustomed();
    expect(await group(twice, range(3))).toMatchObject({
      culprit: 1,
      outcomes: range(3).map(() => 'nothing'),
    });
    for (const _ of range(2)) await group(mark, range(60));
    expect(await group(twice, range(3))).toMatchObject({
      mostAtOnce: 1,
      outcomes: ['done first', 'done first true', 'done first'],
    });
  });

  it.each<[string, Scene]>([
    ['throws before its statement', async () => fail()],
    ['throws after it', (tx, sagaId, n) => mark(tx, sagaId, n).then(() => fail())],
    ['has a statement that fails', (tx, sagaId) => tx.query(MARK, [sagaId, null])],
    ['swallows an error', (tx, sagaId) => tx.query(MARK, [sagaId, null]).catch(() => {})],
    ['swallows a value that cannot be sent', (tx, id) => tx.query(MARK, [id, { big: 1n }]).catch(() => {})],
    ['does not await its statement', async (tx, sagaId, n) => void mark(tx, sagaId, n)],
    ['loses the connection', (tx) => tx.query('select pg_terminate_backend(pg_backend_pid() + $1)', [0])],
    ['commits', (tx) => tx.query('commit').catch(() => {})],
  ])('commit nothing, and all come to an end, if one %s', async (_, faulty) => {
    const group = await accustomed();
    const answers: unknown[] = [];
    const healthy: Scene = async (tx, sagaId) =>
      answers.push(await tx.query(MARK, [sagaId, 'plain']).then(({ rowCount }) => rowCount, String));
    const result = await group((tx, sagaId, n) => (n === 2 ? faulty : healthy)(tx, sagaId, n), range(5));
    expect(result).toMatchObject({ culprit: 2, outcomes: range(5).map(() => 'nothing') });
    expect(result.mostAtOnce).toBeGreaterThan(2);
    expect(answers, 'none gets an error that is not its own').toEqual(
      range(result.mostAtOnce - 1).map(() => 1),
    );
    expect(underWay).toBe(0);
  });

  it('come to an end behind one that overruns, which can do nothing when it wakes', async () => {
    const { open, opened } = gate();
    const answered: number[] = [];
    const sleepy: Scene = async (tx, sagaId, n) => {
      await mark(tx, sagaId, n);
      answered.push(n);
      if (n === 1) await opened;
    };
    const result = await (await accustomed())(sleepy, range(4), 1000);
    expect(result).toMatchObject({
      error: { code: 'TIMED_OUT' },
      culprit: 1,
      outcomes: range(4).map(() => 'nothing'),
    });
    open();
    await expect.poll(() => underWay).toBe(0);
    expect(answered.toSorted((a, b) => a - b)).toEqual(range(4));
  });

  it('keep their order around one that waits before its statement, or has no parameters', async () => {
    const count = (sagaId: string) => `insert into marks (saga_id, what) select ${sagaId}, coins from spent`;
    const spent = 'with spent as (update purse set coins = coins + 1 returning coins)';
    const mixed: Scene = async (tx, sagaId, n) => {
      if (n === 1) await new Promise(setImmediate);
      await (n === 3
        ? tx.query(`${spent} ${count(`'${sagaId}'`)}`)
        : tx.query(`${spent} ${count('$1')}`, [sagaId]));
    };
    const group = await accustomed();
    await query('update purse set coins = -1');
    expect((await group(mixed, range(6))).outcomes).toEqual(range(6).map((n) => `done ${n}`));
  });

  it('never overlap where their concurrency is one', async () => {
    expect(await (await accustomed(oneAtATime))(mark, range(3))).toMatchObject({
      mostAtOnce: 1,
      outcomes: range(3).map(() => 'done plain'),
    });
  });
});
