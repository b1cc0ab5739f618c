import { expect, test } from 'vitest';
import { Rush } from '../../src/runtime/rush.ts';

test('events wait as long as work is taking, up to a limit, and not for the last of it', () => {
  let [now, ended] = [0, 0];
  const rush = new Rush(
    () => now,
    () => ended++,
  );
  const [first, second, third, last] = [rush.join(), rush.join(), rush.join(), rush.join()];
  expect(rush.lingerMs).toBe(0);
  now = 7;
  first();
  expect(rush.lingerMs).toBe(7);
  now = 5000;
  second();
  expect(rush.lingerMs).toBe(250);
  third();
  expect([rush.lingerMs, ended]).toEqual([0, 0]);
  last();
  expect(ended).toBe(1);

  rush.join();
  rush.join();
  expect(rush.lingerMs, 'a new rush owes nothing to the one before').toBe(0);
});
