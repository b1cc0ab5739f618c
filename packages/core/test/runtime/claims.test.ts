import { afterAll, describe, expect, it } from 'vitest';
import { DatabaseUnavailable } from '../../src/database/errors.ts';
import { Postgres } from '../../src/database/postgres.ts';
import { takeDue } from '../../src/engine/intake/due.ts';
import type { Engine } from '../../src/engine/engine.ts';
import { participant } from '../../src/index.ts';
import { engineOf } from './engine.ts';
import { benchOf, fail, jobFlow, migrations, Refused, Script, Started, Worked, write } from './fixture.ts';

// The engine is driven by hand, since each case needs one exact order of two instances' statements.
describe('a task of an outside call', () => {
  const [calls, lookups, records] = [new Script(), new Script(), new Script()];
  const payer = participant('payer', { migrations });
  const effect = {
    call: async ({ sagaId, succeed }) =>
      (await calls.play(sagaId, undefined)) ?? succeed({ n: 1 }, { keep: 'receipt' }),
    async record({ tx, sagaId, done, kept }) {
      await write(tx, sagaId, `${done.n++} ${kept}`);
      await records.play(sagaId, undefined);
    },
  };
  const lookup = async ({ sagaId }) => lookups.play(sagaId, undefined).then(() => undefined);
  payer.step(jobFlow, 'asks', {
    on: Started,
    succeeds: Worked,
    refuses: Refused,
    effect: { ...effect, lookup },
  });
  payer.step(jobFlow, 'blind', { on: Started, succeeds: Worked, refuses: Refused, retry: [], effect });

  let engine: Engine<unknown>;
  let database: Postgres;
  let onTransaction: ((moment: 'before commit' | 'after commit') => unknown) | undefined;
  const t = benchOf([payer], async (box) => {
    database = new Postgres({ url: box.databaseUrl(payer) });
    const transaction = database.transaction.bind(database);
    database.transaction = async (work, limits) => {
      const hook = onTransaction;
      onTransaction = undefined;
      const result = await transaction(async (session) => {
        const queue = session.queue.bind(session);
        const held: Parameters<typeof queue>[] = [];
        // Holds the writes back, as a slow network would.
        session.queue = (...call) => (/^\s*update/.test(call[0]) ? void held.push(call) : queue(...call));
        const done = await work(session);
        await hook?.('before commit');
        for (const call of held) queue(...call);
        return done;
      }, limits);
      await hook?.('after commit');
      return result;
    };
    engine = await engineOf(payer, database, box);
  });
  afterAll(() => database.close());

  const sql = (text: string, sagaId: string) => t.box.query(payer, `${text} where saga_id = $1`, [sagaId]);
  const endLease = (sagaId: string) => sql('update quadrille.tasks set due_at = now()', sagaId);
  const claim = async (sagaId: string) =>
    (await takeDue(engine.setup, { room: () => 10, inHand: () => [] })).jobs.find(
      (job) => job.sagaId === sagaId,
    );
  async function claimed(sagaId: string, step: string) {
    const { value } = await t.box.send(Started, sagaId, { n: 1 });
    const record = {
      topic: Started.name,
      partition: 0,
      offset: 0,
      timestamp: Date.now(),
      key: Buffer.from(sagaId),
      value,
      headers: {},
    };
    const [job] = engine.jobsFor(record, Started.name, [step]);
    await engine.prepare(job!);
    await engine.handle(job!);
    return (await claim(sagaId))!;
  }

  it('cannot be claimed while its holder is deciding, even after the lease has run out', async () => {
    const job = await claimed('deciding', 'asks');
    await endLease('deciding');
    let rival: unknown = 'never asked';
    onTransaction = async (moment) => moment === 'before commit' && (rival = await claim('deciding'));
    await engine.handle(job);
    expect([rival, calls.count('deciding')]).toEqual([undefined, 1]);
  });

  it('is left alone by an instance whose claim has passed to another', async () => {
    const stale = await claimed('passed', 'asks');
    await endLease('passed');
    const current = await claim('passed');
    await engine.handle(stale);
    expect(calls.count('passed')).toBe(0);
    await engine.handle(current!);
    expect(calls.count('passed')).toBe(1);
  });

  it('is looked up, not called, if an older release wrote its intent after the claim', async () => {
    const job = await claimed('overwritten', 'asks');
    await sql(
      `update quadrille.tasks set attempts = 1, call_expires_at = now() + interval '1 min'`,
      'overwritten',
    );
    await engine.handle(job);
    expect([calls.count('overwritten'), lookups.count('overwritten')]).toEqual([0, 1]);
  });

  it('is still called when only the reply to its intent was lost', async () => {
    const job = await claimed('unacknowledged', 'blind');
    onTransaction = (moment) => moment === 'after commit' && Promise.reject(new DatabaseUnavailable('reset'));
    await expect(engine.handle(job)).rejects.toBeInstanceOf(DatabaseUnavailable);
    await engine.handle(job);
    expect([calls.count('unacknowledged'), await t.status(payer, 'unacknowledged')]).toEqual([1, 'done']);
  });

  it.each(['asks', 'blind'])('keeps a success that "record" fails on, in a step that %s', async (step) => {
    records.on(step, (_, call) => call <= 2 && fail('no such table'));
    await engine.handle(await claimed(step, step));
    expect(await t.tasks(payer, step)).toMatchObject([
      { status: 'pending', cause: { message: 'no such table' } },
    ]);
    for (const _ of [1, 2]) {
      await endLease(step);
      await engine.handle((await claim(step))!);
    }
    expect([calls.count(step), lookups.count(step), await t.marks(payer, step)]).toEqual([
      1,
      0,
      ['1 receipt'],
    ]);
    expect([await t.status(payer, step), await t.tasks(payer, step)]).toEqual(['done', []]);
  });

  it('says what was wrong with an answer that cannot be used', async () => {
    calls.on('misfit', () => ({ outcome: 'succeeded', data: { n: 'one' } }));
    await engine.handle(await claimed('misfit', 'blind'));
    const cause = {
      kind: 'unknown-outcome',
      message: expect.stringMatching(/answer cannot be used.*job\.worked/),
    };
    expect(await t.tasks(payer, 'misfit')).toMatchObject([{ status: 'dead', cause }]);
  });
});
