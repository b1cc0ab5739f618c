import { afterEach, expect, test, vi } from 'vitest';
import { SlowStatements } from '../../src/drill/slow-statements.ts';

afterEach(() => void vi.useRealTimers());

function message(type: string, ...texts: string[]) {
  const bytes = Buffer.from(`${type}\0\0\0\0${texts.join('\0')}\0`);
  bytes.writeInt32BE(bytes.length - type.length, type.length);
  return bytes;
}

const before = [
  message('', 'user', 'ada'),
  message('P', 'slow', 'update'),
  message('B', '', 'slow'),
  message('Q', 'begin'),
];
const after = [message('B', '', 'slow'), message('E', ''), message('Q', 'commit')];
const all = Buffer.concat([...before, ...after]);

test.for([1, 7, all.length])('a prepared statement is held back, in chunks of %i bytes', async (size) => {
  vi.useFakeTimers({ toFake: ['setTimeout'] });
  const seen: string[] = [];
  const passed: Buffer[] = [];
  const link = new SlowStatements((sql) => (seen.push(sql) === 3 ? 1000 : 0));
  link.on('data', (bytes) => passed.push(bytes));
  for (let at = 0; at < all.length; at += size) link.write(all.subarray(at, at + size));

  await vi.advanceTimersByTimeAsync(999);
  expect(Buffer.concat(passed)).toEqual(Buffer.concat(before));
  await vi.advanceTimersByTimeAsync(1);
  expect(Buffer.concat(passed)).toEqual(all);
  expect(seen).toEqual(['update', 'begin', 'update', 'commit']);
});
