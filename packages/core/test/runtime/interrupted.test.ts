import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it, onTestFinished } from 'vitest';
import { participant, Unavailable } from '../../src/index.ts';
import { DatabaseUnavailable } from '../../src/database/errors.ts';
import { Postgres } from '../../src/database/postgres.ts';
import { takeDue } from '../../src/engine/intake/due.ts';
import { engineOf } from './engine.ts';
import { benchOf, jobFlow, Started, Worked } from './fixture.ts';

/** A real database whose next transaction can meet an outage at a chosen moment. */
class Interruptible extends Postgres {
  next: 'stall' | 'refuse' | undefined;

  override transaction: Postgres['transaction'] = async (work, limits) => {
    const fault = this.next;
    this.next = undefined;
    if (fault === 'stall') await sleep(1100);
    return super.transaction(async (session) => {
      const result = await work(session);
      if (fault === 'refuse') throw new DatabaseUnavailable(new Error('connection lost'));
      return result;
    }, limits);
  };
}

describe('an outage of Postgres around a call with no lookup', () => {
  let onCall = (): unknown => undefined;
  const caller = participant('caller');
  caller.step(jobFlow, 'call', {
    on: Started,
    succeeds: Worked,
    effect: { timeout: '1s', call: async ({ data, succeed }) => (onCall(), succeed(data)) },
  });
  const t = benchOf([caller]);

  /** Handles a saga's trigger, and claims the task that it leaves. */
  async function withTask(sagaId: string) {
    const database = new Interruptible({ url: t.box.databaseUrl(caller) });
    onTestFinished(() => database.close());
    const engine = await engineOf(caller, database, t.box);
    await t.box.send(Started, sagaId, { n: 1 });
    const trigger = engine.jobsFor((await t.box.records(Started)).at(-1)!, Started.name)[0]!;
    await engine.prepare(trigger);
    await engine.handle(trigger);
    async function claim() {
      const job = await t.box.until('its task', async () => {
        const { jobs } = await takeDue(engine.setup, { room: () => 10, inHand: () => [] });
        return jobs.find((each) => each.sagaId === sagaId);
      });
      await engine.prepare(job);
      return job;
    }
    return { database, engine, claim, job: await claim() };
  }

  it('makes no unknown outcome of a call that it kept from being made', async () => {
    const { database, engine, claim, job } = await withTask('stalled');
    database.next = 'stall';
    await engine.handle(job);
    expect(await t.tasks(caller, 'stalled')).toMatchObject([{ status: 'pending', attempts: 0 }]);
    await engine.handle(await claim());
    expect(await t.status(caller, 'stalled')).toBe('done');
  });

  it('does not forget that a call was never accepted', async () => {
    const { database, engine, claim, job } = await withTask('unaccepted');
    onCall = () => {
      onCall = () => undefined;
      database.next = 'refuse';
      throw new Unavailable('busy');
    };
    await expect(engine.handle(job)).rejects.toThrow('connection lost');
    await engine.handle(job);
    expect(await t.tasks(caller, 'unaccepted')).toMatchObject([{ attempts: 0, call_expires_at: null }]);
    await engine.handle(await claim());
    expect(await t.status(caller, 'unaccepted')).toBe('done');
  });
});
