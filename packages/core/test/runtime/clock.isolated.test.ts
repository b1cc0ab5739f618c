import { expect, it, vi } from 'vitest';
import { participant } from '../../src/index.ts';
import { benchOf, counted, jobFlow, Refused, Started, Worked } from './fixture.ts';

const Noted = counted('job.noted');
const boss = participant('boss', { publishes: [Noted] });
const job = boss.origin(jobFlow, {
  complete: { on: Worked, run: () => ({ n: 0 }) },
  cancel: { on: [Refused], deadline: '1h', run: () => ({ n: 0 }) },
});
const t = benchOf([boss]);

it("stamps a saga's start, and an event with no saga, by the database's clock", async () => {
  const now = Date.now;
  vi.spyOn(Date, 'now').mockImplementation(() => now() - 3_600_000);
  const running = await t.box.start(boss);
  const before = now();
  await running.transaction(async (tx) => {
    await running.begin(tx, job, 'late', { n: 1 });
    await running.publish(tx, Noted, 'late', { n: 1 });
  });
  await Promise.all([t.box.waitFor(Started, 'late'), t.box.waitFor(Noted, 'late')]);
  const [[started], [noted]] = await Promise.all([t.box.records(Started), t.box.records(Noted)]);
  const [row] = await t.box.query<{ saga_start: Date; allowed: number }>(
    boss,
    'select saga_start, extract(epoch from deadline - saga_start)::float8 * 1000 as allowed from quadrille.states',
  );
  expect(String(started?.headers.ce_sagastart)).toBe(row?.saga_start.toISOString());
  expect(Number(String(started?.headers.ce_deadlinems))).toBeCloseTo(row!.allowed, -1);
  expect(row?.saga_start.getTime()).toBeGreaterThanOrEqual(before);
  expect(Date.parse(String(noted?.headers.ce_time))).toBeGreaterThanOrEqual(before);
});
