import { expect, it } from 'vitest';
import { lockAsGroup, lockKeys } from '../../src/store/locks.ts';

function locksTakenBy(take) {
  const statements = [];
  const queue = (_, parameters) => statements.push(parameters);
  take({ queue, queueCall: queue });
  return statements.join().match(/\d+/g).map(Number);
}

it('takes the same locks as every earlier release, which may be running beside it', () => {
  const key = { handler: 'deduct-stock', sagaId: 'order-1' };
  expect(locksTakenBy((session) => lockKeys(session, 'inventory', [key]))).toEqual([3755289822029763]);
  for (const takesTurn of [true, false])
    expect(locksTakenBy((session) => lockAsGroup(session, 'inventory', takesTurn))).toEqual([
      3544078709417697,
    ]);
});

it('locks keys in one order, whatever order they arrive in', () => {
  const keys = ['a', "b'); --", 'c', 'd'].map((sagaId) => ({ handler: 'work', sagaId }));
  const forwards = locksTakenBy((session) => lockKeys(session, 'worker', keys));
  expect(new Set(forwards).size).toBe(4);
  expect(locksTakenBy((session) => lockKeys(session, 'worker', keys.toReversed()))).toEqual(forwards);
});
