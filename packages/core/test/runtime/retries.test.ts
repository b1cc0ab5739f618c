import { describe, expect, it } from 'vitest';
import { type DeadLetter, participant, Unavailable } from '../../src/index.ts';
import {
  benchOf,
  Cancelled,
  counted,
  fail,
  gate,
  migrations,
  Script,
  Started,
  Undone,
  Worked,
  write,
} from './fixture.ts';
import { workerOf } from './worker.ts';

describe.concurrent('a failing step', () => {
  const { worker, runs, undos } = workerOf({ retry: ['20ms', '20ms'] });
  const hooked: DeadLetter[] = [];
  const t = benchOf([worker], (box) =>
    box.start(worker, {
      groupCommit: true,
      handlerTimeout: '4s',
      onDeadLetter: (letter) => void hooked.push(letter),
    }),
  );

  it('is retried until it works', async () => {
    runs.on('flaky', (_, call) => call < 3 && fail());
    await t.box.send(Started, 'flaky', { n: 1 });
    await t.note('flaky', 'recovered');
    expect(await t.marks(worker, 'flaky')).toEqual(['run 1']);
    expect(await t.tasks(worker, 'flaky')).toEqual([]);
  });

  it('ends as a dead letter with its bytes, which a redrive runs once under the same id', async () => {
    runs.on('dead', () => fail('no such column'));
    const record = await t.box.send(Started, 'dead', { n: 1 }, { ce_id: 'original' });
    const letter = await t.note('dead', 'dead-letter');
    expect(letter).toMatchObject({
      attempts: 3,
      work: 'run',
      cause: { kind: 'handler-error', message: 'no such column' },
    });
    expect(await t.tasks(worker, 'dead')).toMatchObject([{ status: 'dead', value: record.value }]);
    expect(hooked).toContainEqual(expect.objectContaining({ id: letter.deadLetterId, sagaId: 'dead' }));

    runs.on('dead', () => {});
    await t.command('redrive', letter);
    await t.command('redrive', letter);
    expect((await t.box.waitFor(Worked, 'dead')).headers.ce_causationid).toBe('original');
    await t.note('dead', 'recovered');
    expect((await t.box.notes('dead')).filter((note) => note.type === 'redriven')).toHaveLength(1);
    expect(await t.marks(worker, 'dead')).toEqual(['run 1']);
  });

  it('spends no attempt on Unavailable', async () => {
    runs.on('waiting', (_, call) => (call < 5 ? Promise.reject(new Unavailable('down')) : undefined));
    await t.box.send(Started, 'waiting', { n: 1 });
    await t.box.waitFor(Worked, 'waiting');
    expect(await t.note('waiting', 'retry')).toMatchObject({ attempt: 0, cause: { kind: 'unavailable' } });
  });

  it('is overtaken by its undo', async () => {
    runs.on('overtaken', () => fail());
    await t.box.send(Started, 'overtaken', { n: 1 });
    const letter = await t.note('overtaken', 'dead-letter');
    await t.box.send(Cancelled, 'overtaken', { n: 0 });
    expect((await t.note('overtaken', 'overtaken')).taskId).toBe(letter.taskId);
    expect(await t.status(worker, 'overtaken')).toBe('blocked');
    expect(await t.tasks(worker, 'overtaken')).toMatchObject([{ status: 'discarded' }]);
  });

  it('never gives up an undo, and reports it as stuck', async () => {
    await t.box.send(Started, 'stubborn', { n: 1 });
    await t.reaches(worker, 'stubborn', 'done');
    undos.on('stubborn', (_, call) => call < 7 && fail());
    await t.box.send(Cancelled, 'stubborn', { n: 0 });
    await t.box.waitFor(Undone, 'stubborn');
    expect(await t.note('stubborn', 'retry', 5)).toMatchObject({ work: 'undo', stuck: true });
    expect(await t.marks(worker, 'stubborn')).toEqual(['run 1', 'undo 1 2']);
  });

  it('delays no other saga on its partition, whether it throws or hangs', async () => {
    const hang = gate();
    runs.on('hanging', () => hang.opened);
    runs.on('forever', () => Promise.reject(new Unavailable('never')));
    await t.box.send(Started, 'forever', { n: 1 });
    await t.box.send(Started, 'hanging', { n: 1 });
    await t.box.until('the handler to hang', () => runs.count('hanging'));
    await t.box.send(Started, 'behind', { n: 1 });
    await t.box.waitFor(Worked, 'behind');
    expect(await t.status(worker, 'hanging')).toBeUndefined();
    expect((await t.note('hanging', 'retry')).cause.message).toMatch(/held its transaction for over 4000 ms/);
    hang.open();
    await t.box.waitFor(Worked, 'hanging');
    expect(await t.marks(worker, 'hanging')).toEqual(['run 1']);
  });
});

describe('a dependency that comes back', () => {
  const { worker, runs } = workerOf({ concurrency: 3 });
  const t = benchOf([worker], (box) => box.start(worker));

  it("is probed one retry at a time while it is down, and then met within the handler's concurrency", async () => {
    const ids = Array.from({ length: 40 }, (_, index) => `saga-${index}`);
    const most = { down: 0, up: 0 };
    let [state, active] = ['down' as 'down' | 'up', 0];
    for (const id of ids) {
      runs.on(id, async (tx, call) => {
        const during = state;
        if (call > 1) most[during] = Math.max(most[during], ++active);
        await tx.query('select pg_sleep(0.01)');
        if (call > 1) active--;
        if (during === 'down') throw new Unavailable('down');
      });
    }
    await Promise.all(ids.map((id) => t.box.send(Started, id, { n: 1 })));
    await t.box.until(
      'some retries',
      () => runs.calls.length >= ids.length + 3 && ids.every((id) => runs.count(id)),
    );
    state = 'up';
    await t.box.until(
      'all to be done',
      async () => (await t.box.query(worker, 'select from marks')).length === ids.length,
    );
    expect(most.down).toBe(1);
    expect(most.up).toBeLessThanOrEqual(3);
  });
});

describe.concurrent('a reaction', () => {
  const Ticked = counted('clock.ticked');
  const Echoed = counted('clock.echoed');
  const listener = participant('listener', { migrations });
  const ticks = new Script<number>();
  listener.reaction('each', {
    on: Ticked,
    emits: [Echoed],
    retry: ['20ms'],
    async run({ tx, sagaId, data, publish }) {
      await ticks.play(sagaId, data.n);
      await write(tx, sagaId, String(data.n));
      publish(Echoed, data);
    },
  });
  listener.reaction('first', {
    on: Ticked,
    once: 'per-saga',
    run: ({ tx, sagaId, data }) => write(tx, `first ${sagaId}`, String(data.n)),
  });
  const t = benchOf([listener], (box) => box.start(listener, { groupCommit: true }));
  const tick = async (sagaId: string, ...numbers: number[]) => {
    for (const n of numbers) await t.box.send(Ticked, sagaId, { n }, { ce_id: `${sagaId}-${n}` });
  };
  const echoed = (sagaId: string, count: number) =>
    t.box.until('the echoes', async () => {
      const numbers = (await t.box.eventsOf(Echoed, sagaId)).map(({ data }) => data.n);
      return numbers.length >= count && numbers;
    });

  it('runs once for each event, or for each saga', async () => {
    await tick('once', 1, 1, 2, 1, 3);
    expect(await echoed('once', 3)).toEqual([1, 2, 3]);
    expect(await t.marks(listener, 'first once')).toEqual(['1']);
  });

  it("keeps a saga's order through retries, a dead letter and its redrive", async () => {
    ticks.on('ordered', (n) => n === 2 && fail());
    await tick('ordered', 1, 2, 3, 2, 4, 3);
    const letter = await t.note('ordered', 'dead-letter');
    await t.box.until('the queue', async () => (await t.tasks(listener, 'ordered')).length === 3);
    expect(await t.marks(listener, 'ordered')).toEqual(['1']);
    ticks.on('ordered', () => {});
    await t.command('redrive', letter);
    await tick('ordered', 5);
    expect(await echoed('ordered', 5)).toEqual([1, 2, 3, 4, 5]);
  });

  it('goes on when a dead letter is discarded, and keeps its bytes', async () => {
    ticks.on('discarded', (n) => n === 1 && fail());
    await tick('discarded', 1, 2);
    await t.command('discard', await t.note('discarded', 'dead-letter'));
    await tick('discarded', 1, 3);
    expect(await echoed('discarded', 2)).toEqual([2, 3]);
    expect(await t.tasks(listener, 'discarded')).toMatchObject([
      { status: 'discarded', value: expect.any(Buffer) },
    ]);
  });
});
