import { describe, it } from 'vitest';
import { all, participant, since } from '../../src/index.ts';
import {
  benchOf,
  Cancelled,
  Completed,
  counted,
  jobFlow,
  migrations,
  Started,
  Worked,
  write,
} from './fixture.ts';

const [Asked, Checked] = [counted('job.asked'), counted('job.checked')];
const V2 = { ce_flowversion: '2' };

/** Each step marks what it does. They hear `Started`, unless their options say otherwise. */
function releaseOf(steps: Record<string, object>) {
  const worker = participant('worker', { migrations });
  for (const [name, options] of Object.entries(steps)) {
    worker.step(jobFlow, name, {
      on: Started,
      succeeds: Worked,
      run: async ({ tx, sagaId, succeed }) => (await write(tx, sagaId, `${name} run`), succeed({ n: 0 })),
      undo: {
        emits: Checked,
        run: async ({ tx, sagaId, done }) => (await write(tx, sagaId, `${name} undo`), done),
      },
      confirm: ({ tx, sagaId }) => write(tx, sagaId, `${name} confirm`),
      ...options,
    });
  }
  return worker;
}

describe.concurrent('a release that is rolled back', () => {
  describe('with a new step', () => {
    const [old, next] = [releaseOf({ old: {} }), releaseOf({ old: {}, added: { on: Asked, since: 2 } })];
    const t = benchOf([next]);
    const age = (sql: string) => t.box.query(old, `update quadrille.${sql} - interval '3 hours'`);
    const refusalOf = (steps: Record<string, object>) =>
      t.box.start(releaseOf(steps)).catch(({ code, message }) => `${code} ${message}`);

    it('has its work kept and reported until it returns, unlike one that drops a step', async ({
      expect,
    }) => {
      await (await t.box.start(old)).stop();
      const first = await t.box.start(next);
      for (const sagaId of ['kept', 'dropped']) await t.box.send(Asked, sagaId, { n: 1 }, V2);
      for (const sagaId of ['kept', 'dropped']) await t.box.waitFor(Worked, sagaId);
      await first.stop();
      expect(await refusalOf({ old: {}, renamed: { on: Asked } })).toMatch(
        /UNDECLARED_STEP.*"added" \(2\).*storedAs/,
      );

      // Neither the roster nor pruning may forget the step, however long it is away.
      await age('handlers set seen_at = seen_at');
      const back = await t.box.start(old, { pruneAfter: '2h' });
      await t.box.send(Completed, 'kept', { n: 0 }, V2);
      await t.box.send(Cancelled, 'dropped', { n: 0 }, V2);
      await t.box.send(Asked, 'unconcerned', { n: 1 }, { ce_flowversion: '1' });
      await t.box.send(Asked, 'meanwhile', { n: 1 }, V2);
      const sagas = ['kept', 'dropped', 'meanwhile'];
      for (const sagaId of sagas)
        await t.box.until('it to be parked', async () => (await t.tasks(old, sagaId))[0]);
      await age(`tasks set created_at = now() - interval '3 hours', due_at = now()`);
      for (const sagaId of sagas) {
        const cause = { kind: 'handler-missing' };
        expect(await t.note(sagaId, 'retry')).toMatchObject({ handler: 'added', stuck: true, cause });
      }
      expect(await t.tasks(old, 'unconcerned')).not.toContainEqual(
        expect.objectContaining({ cause: expect.anything() }),
      );
      expect(back.health().ready).toBe(true);
      await back.stop();
      expect(await refusalOf({ old: {}, other: {} })).toMatch(/UNDECLARED_STEP.*"added" \(3\)/);

      const again = await t.box.start(next);
      for (const sagaId of sagas) await t.note(sagaId, 'recovered');
      expect(await Promise.all(sagas.map((sagaId) => t.marks(old, sagaId)))).toEqual([
        ['added run', 'added confirm'],
        ['added run', 'added undo'],
        ['added run'],
      ]);
      await again.stop();

      await (await t.box.start(releaseOf({ old: {}, added: { on: Asked, retired: true } }))).stop();
      expect(await refusalOf({ old: {} })).toMatch(/UNDECLARED_STEP.*"added" \(1\)/);
    });
  });

  describe('with steps that changed from version 2', () => {
    const old = releaseOf({ ended: {}, joining: { on: Asked }, same: {} });
    const next = releaseOf({
      ended: { until: 2 },
      joining: { on: all({ asked: Asked, started: since(2, Started) }) },
      same: {},
    });
    const t = benchOf([next]);

    it('is left the sagas of that version, and the events that only it listens to', async ({ expect }) => {
      await (await t.box.start(next)).stop();
      const back = await t.box.start(old);
      for (const version of ['1', '2'])
        for (const event of [Asked, Started])
          await t.box.send(event, version, { n: 1 }, { ce_flowversion: version });
      const marksOf = (sagaId: string) =>
        expect.poll(async () => (await t.marks(old, sagaId)).toSorted(), { timeout: 30_000 });
      await marksOf('1').toEqual(['ended run', 'joining run', 'same run']);
      await t.box.until('three events to be left', async () => (await t.tasks(old, '2')).length === 3);
      await marksOf('2').toEqual(['same run']);
      await back.stop();

      await t.box.start(next);
      await t.box.until('them to be handled', async () => (await t.tasks(old, '2')).length === 0);
      await marksOf('2').toEqual(['joining run', 'same run']);
    });
  });
});
