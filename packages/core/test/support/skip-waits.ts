import { vi } from 'vitest';
import * as timing from '../../src/timing.ts';

/** Makes each `pause` end at once, for this test. Gives the waits that were asked for, in milliseconds. */
export function skipWaits(): number[] {
  const waits: number[] = [];
  vi.spyOn(timing, 'pause').mockImplementation(async (milliseconds) => void waits.push(milliseconds));
  return waits;
}
