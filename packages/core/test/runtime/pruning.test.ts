import { describe, expect, it } from 'vitest';
import { all, participant } from '../../src/index.ts';
import {
  Aborted,
  benchOf,
  Cancelled,
  Completed,
  counted,
  fail,
  jobFlow,
  migrations,
  Started,
  Undone,
  Worked,
} from './fixture.ts';
import { workerOf } from './worker.ts';

const longAgo = { ce_sagastart: new Date(Date.now() - 3 * 3_600_000).toISOString() };
const PRUNING = { pruneAfter: '2h' } as const;

describe.concurrent('pruning', () => {
  function bench(who: { name: string }) {
    const t = benchOf([who]);
    const left = async (table: string) =>
      (await t.box.query<{ id: string }>(who, `select saga_id as id from quadrille.${table} order by 1`)).map(
        ({ id }) => id,
      );
    return {
      t,
      send: (event: typeof Started, sagaId: string) => t.box.send(event, sagaId, { n: 1 }, longAgo),
      leaves: (table: string, sagaIds: string[]) =>
        t.box.until(`${table} to hold ${sagaIds.join() || 'nothing'}`, async () => {
          return (await left(table)).join() === sagaIds.join();
        }),
      ageTasks: () => t.box.query(who, `update quadrille.tasks set created_at = now() - interval '3 hours'`),
    };
  }

  describe('of a retired step', () => {
    const { worker } = workerOf({ retired: true });
    const { t, send, leaves } = bench(worker);

    it('takes the rows of sagas that ended without it', async () => {
      const first = await t.box.start(worker);
      await Promise.all([send(Completed, 'completed'), send(Cancelled, 'cancelled')]);
      await t.box.send(Completed, 'recent', { n: 1 });
      await leaves('states', ['cancelled', 'completed', 'recent']);
      await first.stop();
      await t.box.start(worker, PRUNING);
      await leaves('states', ['recent']);
      expect(await t.status(worker, 'recent')).toBe('idle');
    });
  });

  describe('of steps that a saga passed by', () => {
    const worker = participant('worker');
    worker.step(jobFlow, 'work', {
      on: all({ started: Started, aborted: Aborted }),
      succeeds: Worked,
      retry: [],
      effect: { call: async () => fail() },
    });
    const { t, send, leaves, ageTasks } = bench(worker);

    it('takes half a join and a discarded call once the saga has completed, and not before', async () => {
      const first = await t.box.start(worker);
      const sagas = ['dead call', 'discarded call', 'half', 'half and open', 'open call'];
      for (const sagaId of sagas) await send(Started, sagaId);
      for (const sagaId of sagas.filter((id) => id.endsWith('call'))) await send(Aborted, sagaId);
      await t.note('dead call', 'dead-letter');
      for (const sagaId of ['discarded call', 'open call']) {
        await t.command('discard', await t.note(sagaId, 'dead-letter'));
        await t.note(sagaId, 'discarded');
      }
      for (const sagaId of sagas.slice(0, 3)) await send(Completed, sagaId);
      await t.box.until('the completions', async () => {
        const owing = `select from quadrille.states where detail->>'owed' = 'confirm'`;
        return (await t.box.query(worker, owing)).length === 3;
      });
      await first.stop();
      await ageTasks();
      await t.box.start(worker, PRUNING);
      await leaves('states', ['dead call', 'half and open', 'open call']);
      await leaves('tasks', ['dead call', 'open call']);
      expect(await t.tasks(worker, 'dead call')).toMatchObject([{ status: 'dead' }]);
    });
  });

  describe('of a step whose undo was discarded', () => {
    const { worker, undos } = workerOf({ retry: ['3600000ms'] });
    const { t, send, leaves, ageTasks } = bench(worker);

    it('takes it, and leaves one that its ending can still undo', async () => {
      const first = await t.box.start(worker);
      for (const [sagaId, undo] of [
        ['given up', Cancelled],
        ['still open', Aborted],
      ] as const) {
        undos.on(sagaId, (_, call) => call === 1 && fail());
        await send(Started, sagaId);
        await t.reaches(worker, sagaId, 'done');
        await send(undo, sagaId);
        await t.note(sagaId, 'retry');
      }
      await first.stop();
      // Only a crash loop makes a dead letter of an undo.
      await t.box.query(worker, `update quadrille.tasks set status = 'discarded', lane = null`);
      await ageTasks();
      await t.box.start(worker, PRUNING);
      await leaves('states', ['still open']);
      await leaves('tasks', ['still open']);
      await send(Cancelled, 'still open');
      await t.box.waitFor(Undone, 'still open');
      expect(await t.marks(worker, 'still open')).toEqual(['run 1', 'undo 1 2']);
    });
  });

  describe('of handlers that were removed', () => {
    const Noted = counted('job.noted');
    const [before, after] = [participant('worker', { migrations }), participant('worker', { migrations })];
    before.step(jobFlow, 'join', {
      on: all({ started: Started, aborted: Aborted }),
      succeeds: Worked,
      run: ({ succeed }) => succeed({ n: 0 }),
    });
    before.reaction('removed', { on: Noted, retry: ['1h'], run: () => fail() });
    for (const release of [before, after]) release.reaction('kept', { on: Noted, run() {} });
    const { t, send, leaves, ageTasks } = bench(before);

    it('takes what was waiting for them, and makes a dead letter of what they had begun', async () => {
      const first = await t.box.start(before);
      await Promise.all([send(Started, 'half'), send(Noted, 'failing')]);
      await Promise.all([t.reaches(before, 'half', 'idle'), t.note('failing', 'retry')]);
      await first.stop();
      const second = await t.box.start(after);
      await send(Noted, 'handed on');
      await leaves('tasks', ['failing', 'handed on']);
      await second.stop();
      await ageTasks();
      await t.box.query(before, `update quadrille.handlers set seen_at = now() - interval '3 hours'`);
      await t.box.query(
        before,
        `insert into quadrille.suspects (participant, job, run_id, marked_at)
         values ('worker', 'of a crash', 'gone', now() - interval '2 days')`,
      );

      await t.box.start(after, PRUNING);
      expect(await t.note('failing', 'dead-letter')).toMatchObject({
        handler: 'removed',
        cause: { kind: 'handler-gone' },
      });
      await leaves('states', []);
      await leaves('tasks', ['failing']);
      await t.box.until('the mark to go', async () => {
        return (await t.box.query(before, 'select from quadrille.suspects')).length === 0;
      });
    });
  });
});
