import pg from 'pg';
import { describe, expect, it } from 'vitest';
import { all, type DatabaseAdapter, participant, type RunningParticipant } from '../../src/index.ts';
import {
  Aborted,
  benchOf,
  Cancelled,
  Completed,
  counted,
  fail,
  jobFlow,
  migrations,
  Refused,
  Script,
  Started,
  Worked,
  write,
} from './fixture.ts';

const Checked = counted('job.checked');
const Noted = counted('audit.noted');

describe.concurrent('an origin', () => {
  const boss = participant('boss', { migrations, publishes: [Noted] });
  const cancels = new Script();
  const job = boss.origin(jobFlow, {
    retry: ['20ms'],
    complete: {
      on: all({ worked: Worked, checked: Checked }),
      run: async ({ tx, sagaId }) => (await write(tx, sagaId, 'completed'), { n: 0 }),
    },
    cancel: {
      on: [Refused, Aborted],
      deadline: '1h',
      async run({ tx, sagaId, cause, reason }) {
        await cancels.play(sagaId, undefined);
        await write(tx, sagaId, `${cause}: ${reason}`);
        return { n: 0 };
      },
    },
  });
  let running: RunningParticipant;
  const t = benchOf([boss], async (box) => (running = await box.start(boss, { groupCommit: true })));
  const begin = (sagaId: string) => running.transaction((tx) => running.begin(tx, job, sagaId, { n: 1 }));
  const expire = (sagaId: string) =>
    t.box.query(boss, 'update quadrille.states set deadline = now() where saga_id = $1', [sagaId]);

  it('begins a saga once, and completes it when its whole join has come', async () => {
    expect([await begin('whole'), await begin('whole')]).toEqual([true, false]);
    const ending = running.waitForEnding(job, 'whole');
    await t.box.sendRaw(Worked, await t.box.send(Worked, 'whole', { n: 1 }));
    await t.box.until(
      'half of the join',
      async () =>
        (
          await t.box.query(
            boss,
            `select from quadrille.states where saga_id = 'whole' and detail is not null`,
          )
        ).length,
    );
    expect(await t.status(boss, 'whole')).toBe('running');
    await t.box.send(Checked, 'whole', { n: 1 });
    expect(await ending).toBe('completed');
    await t.box.waitFor(Completed, 'whole');
    expect(await t.box.eventsOf(Started, 'whole')).toHaveLength(1);
    expect(await running.transaction((tx) => running.cancel(tx, job, 'whole', 'Too late.'))).toBe(
      'completed',
    );
    expect(await running.waitForEnding(job, 'whole')).toBe('completed');
    expect(await t.marks(boss, 'whole')).toEqual(['completed']);
  });

  it('publishes nothing from a transaction, or a savepoint, that rolled back', async () => {
    const doomed = running.transaction(async (tx) => {
      await running.begin(tx, job, 'rolled-back', { n: 1 });
      await running.publish(tx, Noted, 'rolled-back', { n: 1 });
      fail('changed my mind');
    });
    await expect(doomed).rejects.toThrow('changed my mind');
    await running.transaction(async (tx) => {
      await tx.query('savepoint mine');
      await running.begin(tx, job, 'rolled-back', { n: 2 });
      await tx.query('rollback to savepoint mine');
    });
    const swallowing = running.transaction(async (tx) => {
      await running.begin(tx, job, 'rolled-back', { n: 3 });
      await tx.query('select 1 / 0').catch(() => {});
    });
    await expect(swallowing).rejects.toMatchObject({ code: 'TRANSACTION_ABORTED' });
    await running.transaction(async (tx) => {
      await running.begin(tx, job, 'rolled-back', { n: 4 });
      await running.publish(tx, Noted, 'rolled-back', { n: 4 });
    });
    expect((await t.box.waitFor(Started, 'rolled-back')).data).toEqual({ n: 4 });
    expect((await t.box.waitFor(Noted, 'rolled-back')).data).toEqual({ n: 4 });
  });

  it('publishes a row whose transaction commits after a later one', async () => {
    const client = new pg.Client(t.box.databaseUrl(boss));
    await client.connect();
    await client.query('begin');
    await running.publish(client, Noted, 'slow', { n: 1 });
    await running.transaction((tx) => running.publish(tx, Noted, 'quick', { n: 2 }));
    await t.box.waitFor(Noted, 'quick');
    expect(await t.box.eventsOf(Noted, 'slow')).toEqual([]);
    await client.query('commit');
    await client.end();
    await t.box.waitFor(Noted, 'slow');
  });

  it("cancels with a refusal's reason, a request's, or at the deadline", async () => {
    await Promise.all(['refused', 'asked', 'late'].map(begin));
    await t.box.send(Refused, 'refused', { n: 1 }, { ce_reason: 'No stock.' });
    expect(await running.transaction((tx) => running.cancel(tx, job, 'asked', 'Changed my mind.'))).toBe(
      'cancelled',
    );
    await expire('late');
    const reasons = ['refused', 'asked', 'late'].map(
      async (id) => (await t.box.waitFor(Cancelled, id)).headers.ce_reason,
    );
    expect(await Promise.all(reasons)).toEqual([
      'No stock.',
      'Changed my mind.',
      'It did not finish in time.',
    ]);
  });

  it('never gives up a deadline whose handler fails', async () => {
    cancels.on('stuck', (_, call) => call < 5 && fail());
    await begin('stuck');
    await expire('stuck');
    await t.box.waitFor(Cancelled, 'stuck');
    expect(await t.marks(boss, 'stuck')).toEqual(['deadline: It did not finish in time.']);
  });

  it('cancels a saga that it has no row for', async () => {
    await t.box.send(Started, 'orphan', { n: 1 });
    await t.box.waitFor(Cancelled, 'orphan');
    expect(await t.marks(boss, 'orphan')).toEqual(['unknown-saga: Its origin has no record of it.']);
  });

  it('refuses bad ids and bad data by name', async () => {
    await expect(begin('')).rejects.toMatchObject({ code: 'INVALID_SAGA_ID' });
    await expect(begin('a\0b')).rejects.toMatchObject({ code: 'INVALID_SAGA_ID' });
    await expect(
      running.transaction((tx) => running.begin(tx, job, 'bad', { n: 0.5 })),
    ).rejects.toMatchObject({ code: 'INVALID_EVENT' });
    await expect(running.transaction((tx) => running.cancel(tx, job, 'nobody', 'x'))).rejects.toMatchObject({
      code: 'UNKNOWN_SAGA',
    });
    expect(await t.status(boss, 'bad')).toBeUndefined();
  });

  it('groups overlapping calls, and fails only the item at fault', async () => {
    const sizes: number[] = [];
    const place = running.grouped((tx, ids: readonly string[]) => {
      sizes.push(ids.length);
      return running.beginMany(
        tx,
        job,
        ids.map((sagaId) => ({ sagaId, data: { n: 1 } })),
      );
    });
    expect(await Promise.all(['g1', 'g2', 'g"\\{,}é', 'g2', 'g1'].map(place))).toEqual([
      true,
      true,
      true,
      false,
      false,
    ]);
    expect(sizes).toEqual([5]);
    const mixed = await Promise.allSettled(['g4', 'g5', '', 'g6'].map(place));
    expect(mixed.map(({ status }) => status)).toEqual(['fulfilled', 'fulfilled', 'rejected', 'fulfilled']);
    await t.box.waitFor(Started, 'g"\\{,}é');
  });
});

describe('a database adapter', () => {
  class OwnTransaction {
    readonly client: pg.PoolClient;
    constructor(client: pg.PoolClient) {
      this.client = client;
    }
  }
  const app = participant<undefined, OwnTransaction>('app', { migrations });
  const job = app.origin(jobFlow, {
    complete: { on: Worked, run: () => ({ n: 0 }) },
    cancel: { on: [Refused], deadline: '1h', run: () => ({ n: 0 }) },
  });
  app.step(jobFlow, 'work', {
    on: Started,
    succeeds: Worked,
    refuses: Refused,
    retry: [],
    async run({ tx, sagaId, data, succeed, refuse }) {
      await write(tx.client, sagaId, 'run');
      if (data.n === 0) await tx.client.query('select 1 / 0').catch(() => {});
      return data.n < 0 ? refuse(data) : succeed(data);
    },
  });
  const t = benchOf([app]);

  it("gives handlers its transactions, and joins the caller's", async () => {
    const pool = new pg.Pool({ connectionString: t.box.databaseUrl(app) });
    const database: DatabaseAdapter<OwnTransaction> = {
      query: async ({ client }, sql, parameters) => (await client.query(sql, parameters)).rows,
      async transaction(work) {
        const client = await pool.connect();
        try {
          await client.query('begin');
          const result = await work(new OwnTransaction(client));
          await client.query('commit');
          return result;
        } catch (error) {
          await client.query('rollback');
          throw error;
        } finally {
          client.release();
        }
      },
    };
    const running = await t.box.start(app, { database, groupCommit: true });
    for (const n of [1, -1, 0])
      await database.transaction((tx) => running.begin(tx, job, `saga ${n}`, { n }));
    expect(await running.waitForEnding(job, 'saga 1')).toBe('completed');
    expect(await running.waitForEnding(job, 'saga -1')).toBe('cancelled');
    expect((await t.note('saga 0', 'dead-letter')).cause.message).toMatch(/transaction was lost/);
    expect(await t.box.query(app, 'select saga_id from marks')).toEqual([{ saga_id: 'saga 1' }]);
    await running.stop();
    await pool.end();
  });
});
