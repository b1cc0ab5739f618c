import { afterEach, expect, test, vi } from 'vitest';
import { Backlog } from '../src/observe/backlog.ts';
import type { ReadOptions, Transport } from '../src/transport/transport.ts';

afterEach(() => void vi.useRealTimers());

const T = 1_700_000_000_000;
const place = { topic: 'asked', partition: 0 };

/** One log with records of these times. `markers` more offsets at its end hold none. */
function logOf(times: number[], markers = 0) {
  const read = vi.fn(async function* ({ from }: ReadOptions) {
    const offset = (typeof from === 'function' && from('asked', 0)) || 0;
    if (offset < times.length) yield [{ ...place, offset, timestamp: times[offset] }];
  });
  const backlog = new Backlog({ read } as unknown as Transport, 10_000);
  const measure = (now: number, committed: number) => {
    vi.setSystemTime(now);
    return backlog.measure([{ ...place, start: 0, end: times.length + markers, committed }]);
  };
  return { read, measure };
}

test('a reader is late at the first look if it has left an old record unread', async () => {
  const unread = await logOf([T, T + 1, T + 2]).measure(T + 60_000, 1);
  expect(unread).toMatchObject({ records: 2, lateSince: T + 1 });
  expect([0, 1].map((offset) => unread.includes({ ...place, offset }))).toEqual([false, true]);
});

test('a busy reader is never late, and soon costs no fetch', async () => {
  const times = [T];
  const { read, measure } = logOf(times);
  for (let second = 1; second < 30; second++) {
    times.push(T + second * 1000);
    const unread = await measure(T + second * 1000, second);
    expect([unread.records, unread.lateSince, unread.includes({ ...place, offset: 99 })]).toEqual([
      1,
      undefined,
      false,
    ]);
  }
  expect(read).toHaveBeenCalledOnce();
});

test('a record from a clock that is ahead is late once it has been seen unread for long enough', async () => {
  const { measure } = logOf([T + 3_600_000]);
  expect((await measure(T, 0)).lateSince).toBeUndefined();
  expect((await measure(T + 10_000, 0)).lateSince).toBe(T);
});

test("a transaction's marker is nothing to read", async () => {
  const { read, measure } = logOf([T], 1);
  for (const now of [T, T + 60_000])
    expect(await measure(now, 1)).toMatchObject({ records: 0, lateSince: undefined });
  expect(read).toHaveBeenCalledOnce();
});
