import pg from 'pg';
import { describe, expect, it } from 'vitest';
import { definitionOf } from '../../src/internal/flows.ts';
import { participant } from '../../src/index.ts';
import { GroupSize } from '../../src/runtime/groups/size.ts';
import { Traffic } from '../../src/runtime/groups/traffic.ts';
import { lockAsGroup } from '../../src/store/locks.ts';
import { benchOf, gate, jobFlow, migrations, Refused, Started, Worked, write } from './fixture.ts';

const range = (count: number) => Array.from({ length: count }, (_, index) => index);

describe('groups', () => {
  let scene: (tx, n: number) => Promise<unknown>;
  const worker = participant('worker', { migrations });
  worker.step(jobFlow, 'work', {
    on: Started,
    succeeds: Worked,
    refuses: Refused,
    retry: [],
    async run({ tx, sagaId, data, succeed }) {
      await scene(tx, data.n);
      await write(tx, sagaId, 'run');
      return succeed(data);
    },
  });
  const t = benchOf([worker]);

  /** Starts an instance on a backlog, and stops it when that is done. Returns the sizes of its transactions. */
  async function drain(prefix: string, sagas: number, meanwhile = async () => {}) {
    await Promise.all(range(sagas).map((n) => t.box.send(Started, `${prefix}${n}`, { n })));
    const running = await t.box.start(worker, { groupCommit: true });
    await meanwhile();
    const sql = 'select count(*)::int from quadrille.states where saga_id like $1 group by xmin::text';
    const sizes = await t.box.until('every saga', async () => {
      const counts = (await t.box.query(worker, sql, [`${prefix}%`])).map(({ count }) => count);
      return counts.reduce((sum, each) => sum + each, 0) === sagas && counts;
    });
    await running.stop();
    return sizes;
  }

  const groupLocks = (where: string) =>
    t.box.query(
      worker,
      `select from pg_locks where locktype = 'advisory' and ${where}
       and database = (select oid from pg_database where datname = current_database())`,
    );

  it('run side by side', async () => {
    const { open, opened } = gate();
    // The first group shows that these handlers wait.
    scene = (tx, n) => (n < 60 ? tx.query('select pg_sleep(0.003)') : opened);
    const sizes = await drain('a', 200, async () => {
      await t.box.until('two groups', async () => (await groupLocks(`mode = 'ShareLock'`)).length >= 2);
      open();
    });
    expect(sizes.filter((size) => size > 1).length).toBeGreaterThan(1);
  });

  it("wait for a group that takes its turn, as a released instance's all do", async () => {
    const released = new pg.Client(t.box.databaseUrl(worker));
    await released.connect();
    await released.query('begin');
    const sent: Promise<unknown>[] = [];
    const queueCall = (call, values) => sent.push(released.query(`select ${call}`, values));
    lockAsGroup({ queueCall } as never, 'worker', true);
    await Promise.all(sent);
    let runs = 0;
    scene = async () => runs++;
    await drain('b', 20, async () => {
      await t.box.until('a group that waits', async () => (await groupLocks('not granted')).length > 0);
      expect(runs).toBe(0);
      await released.end();
    });
  });

  it('that always deadlock come to take turns, and spend no attempt', async () => {
    // A lone handler takes one lock, but each group takes all seven, in an order of its own.
    scene = (tx, n) =>
      tx.query('select pg_advisory_xact_lock($1), pg_sleep(0.002)', [(n * n + n * 3 + (n >> 2)) % 7]);
    const sizes = await drain('c', 150);
    expect(Math.max(...sizes)).toBeGreaterThan(2);
    expect(await t.box.query(worker, `select from marks where saga_id like 'c%'`)).toHaveLength(150);
    expect(await t.box.notes()).toEqual([]);
  });
});

describe('with group commit off', () => {
  const worker = participant('worker');
  worker.step(jobFlow, 'work', { on: Started, succeeds: Worked, run: ({ data, succeed }) => succeed(data) });
  const t = benchOf([worker]);

  it('handlers never share a transaction, but endings that run none do', async () => {
    const transactions = (status: string) =>
      t.box.until(`every saga to be ${status}`, async () => {
        const rows = await t.box.query(worker, 'select xmin from quadrille.states where status = $1', [
          status,
        ]);
        return rows.length === 10 && new Set(rows.map(({ xmin }) => xmin)).size;
      });
    const drain = async (event, status: string) => {
      await Promise.all(range(10).map((n) => t.box.send(event, `${n}`, { n })));
      const running = await t.box.start(worker);
      return transactions(status).finally(() => running.stop());
    };
    expect(await drain(Started, 'done')).toBe(10);
    expect(await drain(jobFlow.completes, 'confirmed')).toBe(1);
  });
});

describe('traffic', () => {
  it('grows careful with each collision, but once for groups that began together', () => {
    const traffic = new Traffic(() => 0);
    const first = traffic.stance();
    for (const _ of range(8)) traffic.collided(first);
    expect(traffic.stance()).toEqual({ lanes: Infinity, fill: first.fill / 2 });
    for (const _ of range(8)) traffic.collided(traffic.stance());
    expect(traffic.stance()).toMatchObject({ lanes: 1, takesTurn: true });
  });

  it('tries side by side ever less often while that collides, and returns to it once it does not', () => {
    let now = 0;
    const traffic = new Traffic(() => now);
    const boldest = traffic.stance();
    const collisionsIn = (seconds: number) => {
      let collisions = 0;
      for (const end = now + seconds * 1000; now < end; now += 100) {
        if (traffic.stance().lanes === 1) continue;
        traffic.collided(traffic.stance());
        collisions++;
      }
      return collisions;
    };
    collisionsIn(60);
    expect(collisionsIn(300)).toBe(10);
    now += 60_000;
    expect(traffic.stance()).toBe(boldest);
  });
});

describe('the size of a group', () => {
  const worker = participant('worker');
  worker.step(jobFlow, 'work', { on: Started, succeeds: Worked, run: ({ data, succeed }) => succeed(data) });
  const jobOf = (tookMs?: number) => ({
    handler: 'work',
    kind: 'event',
    envelope: { type: Started.name },
    tookMs,
  });

  function sizeAfter(timings: number[], overheadMs: number) {
    const size = new GroupSize(definitionOf(worker), () => 0);
    const totalMs = timings.reduce((sum, each) => sum + each, overheadMs);
    for (const _ of range(100)) size.learn(timings.map(jobOf) as never, totalMs, 1);
    return size.share(range(1000).map(() => ({ job: jobOf() })) as never, 1, size.budgetMs(8));
  }

  it.each([
    ['quick handlers fill it', [0.01], 2, 500],
    ['handlers a network away make it small', [7], 6, 6],
    ['one wait for a row does not', [400, 7, 7], 6, 6],
    ['a slow commit makes it larger', [7], 18, 20],
    ['a slow handler joins none', [100], 6, 0],
  ])('%s', (_, timings, overheadMs, expected) => expect(sizeAfter(timings, overheadMs)).toBe(expected));

  it('runs several at once only where handlers wait, as measured with one', () => {
    let now = 0;
    const size = new GroupSize(definitionOf(worker), () => now);
    const lanesAfter = (tookMs: number, together: number) => {
      for (const _ of range(50)) size.learn([jobOf(tookMs)] as never, tookMs + 2, together);
      return size.lanesFor(jobOf() as never);
    };
    expect(lanesAfter(0.3, 1)).toBe(1);
    expect(lanesAfter(7, 1)).toBe(10);
    expect(lanesAfter(7, 8)).toBe(10);
    now += 5000;
    expect(lanesAfter(7, 8)).toBe(1);
    expect(lanesAfter(7, 1)).toBe(10);
    // Eight at once did no more than two would have.
    expect(lanesAfter(28, 8)).toBe(3);
  });
});
