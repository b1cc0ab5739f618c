import { expect, it } from 'vitest';
import { participant } from '../../src/index.ts';
import { benchOf, fail, gate, jobFlow, migrations, Refused, Worked } from './fixture.ts';

const boss = participant('boss', { migrations });
const job = boss.origin(jobFlow, {
  complete: { on: Worked, run: () => ({ n: 0 }) },
  cancel: { on: [Refused], deadline: '1h', run: () => ({ n: 0 }) },
});
let running;
const t = benchOf([boss], async (box) => {
  running = await box.start(boss, {
    groupCommit: true,
    database: { url: box.databaseUrl(boss), poolSize: 8 },
  });
});
const numbers = Array.from({ length: 40 }, (_, n) => n);

it("a flood of the application's transactions leaves connections for running sagas", async () => {
  await running.transaction((tx) => running.begin(tx, job, 'running', { n: 1 }));
  const release = gate();
  let inside = 0;
  const flood = numbers.map(() => running.transaction(() => (inside++, release.opened)));
  await t.box.until('the flood to take its share', () => inside >= 6);
  await t.box.send(Worked, 'running', { n: 1 });
  expect(await running.waitForEnding(job, 'running')).toBe('completed');
  expect(inside).toBe(6);
  release.open();
  await Promise.all(flood);
  expect(inside).toBe(numbers.length);
});

it('a large group that fails runs again a few items at a time', async () => {
  let [inside, most] = [0, 0];
  const double = running.grouped(async (tx, items) => {
    most = Math.max(most, ++inside);
    await tx.query('select pg_sleep(0.01)');
    inside--;
    return items.map((n) => (n === 7 ? fail('seven') : n * 2));
  });
  const results = await Promise.all(numbers.map((n) => double(n).catch((error) => error.message)));
  expect(results).toEqual(numbers.map((n) => (n === 7 ? 'seven' : n * 2)));
  expect(most).toBeLessThanOrEqual(4);
});
