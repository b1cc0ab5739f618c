import { describe, expect, it } from 'vitest';
import { all, event, flow, participant, since } from '../../src/index.ts';
import { claimTasks } from '../../src/store/due.ts';
import {
  benchOf,
  Cancelled,
  Completed,
  counted,
  jobFlow,
  migrations,
  Refused,
  Started,
  Undone,
  Worked,
  write,
} from './fixture.ts';
import { workerOf } from './worker.ts';

const begunAt = (time: number) => ({ ce_sagastart: new Date(time).toISOString() });

describe.concurrent('a change with sagas in flight', () => {
  describe('that adds a handler', () => {
    const old = workerOf().worker;
    const next = workerOf().worker;
    next.step(jobFlow, 'added', {
      on: Started,
      succeeds: counted('job.added'),
      from: 'now',
      run: async ({ tx, sagaId, data, succeed }) => (await write(tx, sagaId, 'added'), succeed(data)),
    });
    const t = benchOf([old], undefined, 2);

    it('skips sagas begun before it, and gets the events that reach an older instance', async () => {
      const before = Date.now();
      await t.box.start(old);
      await t.box.add(next);
      // This instance never reaches Kafka, so the old one keeps every partition.
      await t.box.start(next, {
        consumerGroup: `${t.box.prefix}idle`,
        topicFor: (name) => `${t.box.prefix}nowhere.${name}`,
      });
      await t.box.send(Started, 'old', { n: 1 }, begunAt(before));
      await t.box.send(Started, 'new', { n: 1 }, begunAt(Date.now()));
      await t.box.until(
        'both steps',
        async () => (await t.marks(old, 'new')).length === 2 && (await t.marks(old, 'old')).length === 1,
      );
      await t.box.until('the hand-over to end', async () => (await t.tasks(old, 'old')).length === 0);
      expect(await t.marks(old, 'old')).toEqual(['run 1']);
    });
  });

  describe('that drops a step', () => {
    const { worker } = workerOf();
    const t = benchOf([worker]);

    it('is refused while it has unfinished sagas, which a retired step finishes', async () => {
      const first = await t.box.start(worker);
      await t.box.send(Started, 'open', { n: 1 });
      await t.box.waitFor(Worked, 'open');
      await first.stop();
      const without = participant('worker');
      await expect(t.box.start(without)).rejects.toMatchObject({
        code: 'UNDECLARED_STEP',
        message: expect.stringContaining('"work" (1)'),
      });

      const retired = await t.box.start(workerOf({ retired: true }).worker);
      await t.box.send(Started, 'fresh', { n: 1 });
      await t.box.send(Cancelled, 'open', { n: 0 });
      await t.box.waitFor(Undone, 'open');
      await retired.stop();
      expect(await t.marks(worker, 'fresh')).toEqual([]);
      await t.box.start(without);
    });
  });

  describe('that raises the flow version', () => {
    const Checked = counted('job.checked');
    const bossOf = (version: number) => {
      const boss = participant('boss');
      const job = boss.origin(flow('job', { ...jobFlow, version }), {
        complete: {
          on: version === 1 ? Worked : all({ worked: Worked, checked: since(2, Checked) }),
          run: () => ({ n: version }),
        },
        cancel: { on: [Refused], deadline: '1h', run: () => ({ n: 0 }) },
      });
      return { boss, job };
    };
    const [one, two] = [bossOf(1), bossOf(2)];
    const { worker } = workerOf({ since: 2 });
    const t = benchOf([two.boss, worker]);

    it('lets old sagas end without the new step, and leaves new ones to a new instance', async () => {
      await t.box.start(worker);
      const early = await t.box.start(two.boss);
      await early.transaction((tx) => early.begin(tx, two.job, 'v2', { n: 1 }));
      await early.stop();
      const old = await t.box.start(one.boss);
      await old.transaction((tx) => old.begin(tx, one.job, 'v1', { n: 1 }));
      expect((await t.note('v2', 'retry')).cause.message).toMatch(/a newer instance must end it/);
      await old.stop();

      // A new instance gets the first chance at it, though the old one knows best when it is due.
      const claims = (flowVersion: number, dueFor: string) =>
        t.box
          .query(two.boss, 'update quadrille.tasks set due_at = now() - $1::interval', [dueFor])
          .then(() =>
            claimTasks(
              database,
              'boss',
              { name: 'job', flowVersion, latestVersion: flowVersion },
              'pending',
              new Map([['deferred', 1]]),
              [],
            ),
          );
      const database = {
        query: (sql: string, params: unknown[]) => t.box.query(two.boss, sql, params),
      } as never;
      expect(await claims(1, '0s')).toHaveLength(0);
      expect(await claims(2, '0s')).toHaveLength(1);
      expect(await claims(1, '1m')).toHaveLength(1);
      await t.box.query(two.boss, 'update quadrille.tasks set due_at = now()');

      const running = await t.box.start(two.boss);
      await t.box.send(Worked, 'v1', { n: 1 });
      expect(await running.waitForEnding(two.job, 'v1')).toBe('completed');
      await t.note('v2', 'recovered');
      expect(await t.status(two.boss, 'v2')).toBe('running');
      await t.box.send(Checked, 'v2', { n: 1 });
      await t.reaches(worker, 'v2', 'confirmed');
      expect(await t.status(worker, 'v1')).toBeUndefined();
    });
  });

  describe('that evolves an event', () => {
    const grown = <Data>({ name, schema }: typeof Started) =>
      event<Data>(name, {
        ...schema,
        fields: [...schema.fields, { name: 'note', type: 'string', default: 'none' }],
      });
    const [StartedV2, WorkedV2] = [
      grown<{ n: number; note: string }>(Started),
      grown<{ n: number; note: string }>(Worked),
    ];
    const old = workerOf().worker;
    const next = participant('worker', { migrations });
    next.step(jobFlow, 'work', {
      on: StartedV2,
      succeeds: WorkedV2,
      run: ({ data, succeed }) => succeed(data),
      undo: {
        emits: Undone,
        run: async ({ tx, sagaId, done }) => (await write(tx, sagaId, done.note), { n: done.n }),
      },
    });
    const t = benchOf([old]);

    it('reads each version with the other, on topics and in stored rows', async () => {
      await t.box.add(next);
      const first = await t.box.start(old);
      await t.box.send(StartedV2, 'new event, old reader', { n: 1, note: 'dropped' });
      await t.box.waitFor(Worked, 'new event, old reader');
      await first.stop();
      await t.box.start(next);
      await t.box.send(Started, 'old event, new reader', { n: 2 });
      expect((await t.box.waitFor(WorkedV2, 'old event, new reader')).data).toEqual({ n: 2, note: 'none' });
      await t.box.send(Cancelled, 'new event, old reader', { n: 0 });
      await t.box.waitFor(Undone, 'new event, old reader');
      expect(await t.marks(old, 'new event, old reader')).toEqual(['run 1', 'none']);
    });
  });

  describe('that turns pruning on', () => {
    const { worker } = workerOf();
    const t = benchOf([worker]);

    it('forgets only old finished sagas, and makes a dead letter of a trigger that it cannot recognise', async () => {
      const longAgo = begunAt(Date.now() - 3 * 3_600_000);
      const first = await t.box.start(worker);
      for (const [sagaId, headers] of [
        ['finished', longAgo],
        ['unfinished', longAgo],
        ['recent', {}],
      ] as const) {
        await t.box.send(Started, sagaId, { n: 1 }, headers);
        if (sagaId !== 'unfinished') await t.box.send(Completed, sagaId, { n: 0 }, headers);
        await t.reaches(worker, sagaId, sagaId === 'unfinished' ? 'done' : 'confirmed');
      }
      await first.stop();
      await t.box.start(worker, { pruneAfter: '2h' });
      await t.box.until('the pruning', async () => !(await t.status(worker, 'finished')));
      expect([await t.status(worker, 'unfinished'), await t.status(worker, 'recent')]).toEqual([
        'done',
        'confirmed',
      ]);

      await t.box.send(Started, 'finished', { n: 1 }, longAgo);
      expect((await t.note('finished', 'dead-letter')).cause.kind).toBe('too-old');
      await t.box.send(Cancelled, 'unfinished', { n: 0 }, longAgo);
      await t.box.waitFor(Undone, 'unfinished');
      expect(await t.marks(worker, 'finished')).toEqual(['run 1', 'confirm 1']);
    });
  });
});
