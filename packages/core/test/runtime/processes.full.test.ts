import { fork } from 'node:child_process';
import { once } from 'node:events';
import { describe, expect, it, onTestFinished } from 'vitest';
import { benchOf, gate, Started, Worked } from './fixture.ts';
import { workerOf } from './worker.ts';

function spawnFragile(env: Record<string, string>) {
  const child = fork(new URL('fragile-service.ts', import.meta.url), {
    env,
    execArgv: ['--import', 'tsx'],
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  return child;
}

describe('an event that kills the process', () => {
  const { worker } = workerOf();
  const t = benchOf([worker]);

  it('is found and parked, and the events around it are handled', { timeout: 120_000 }, async () => {
    for (let n = 8; n < 18; n++) await t.box.send(Started, `saga-${n}`, { n });
    const found = t.box.until('a dead letter', async () => (await t.tasks(worker, 'saga-13')).length, {
      timeout: '100s',
    });
    let crashes = 0;
    while (crashes < 8 && (await Promise.race([once(spawnFragile(t.box.env(worker)), 'exit'), found])) !== 1)
      crashes++;

    expect((await t.note('saga-13', 'dead-letter')).cause.kind).toBe('crash-loop');
    await t.box.until('the rest', async () => (await t.box.query(worker, 'select from marks')).length === 9);
    expect(await t.box.query(worker, 'select saga_id from quadrille.tasks')).toEqual([
      { saga_id: 'saga-13' },
    ]);
    expect(crashes).toBe(4);
  });
});

describe('an instance that freezes in a transaction', () => {
  const { worker } = workerOf({ retry: [] });
  const t = benchOf([worker]);

  it('loses its locks and its partition, and changes nothing when it thaws', async () => {
    const child = spawnFragile(t.box.env(worker));
    await t.box.send(Started, 'frozen', { n: 7 });
    await once(child, 'message');
    const other = await t.box.start(worker);
    await t.box.waitFor(Worked, 'frozen');
    await other.stop();
    child.kill('SIGCONT');
    await t.box.send(Started, 'thawed', { n: 1 });
    await t.box.waitFor(Worked, 'thawed');
    expect(await t.marks(worker, 'frozen')).toEqual(['run 7']);
    expect(await t.box.notes()).toEqual([]);
  });
});

describe('a slow handler', () => {
  const { worker, runs } = workerOf();
  const t = benchOf([worker]);

  it('outlasts the session timeout without being run again, and a stop waits for it', async () => {
    const release = gate();
    const running = await t.box.start(worker, { kafka: { ...t.box.cluster.kafka, sessionTimeout: '2s' } });
    const slept = gate();
    runs.on('slow', (tx) =>
      tx
        .query('select pg_sleep(5)')
        .then(slept.open)
        .then(() => release.opened),
    );
    await t.box.send(Started, 'slow', { n: 1 });
    await slept.opened;
    expect(running.health()).toEqual({ ready: true, problems: [] });
    const stopped = running.stop();
    release.open();
    await stopped;
    expect(await t.box.eventsOf(Worked, 'slow')).toHaveLength(1);
    expect(
      await t.box.query(worker, 'select from quadrille.outbox union all select from quadrille.runs'),
    ).toEqual([]);
    expect(runs.count('slow')).toBe(1);
  });
});
