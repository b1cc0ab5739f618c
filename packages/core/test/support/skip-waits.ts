import { onTestFinished, vi } from 'vitest';
import * as timing from '../../src/timing.ts';

/** Makes each `pause` end at once, for this test. Gives the waits that were asked for, in milliseconds. */
export function skipWaits(): number[] {
  const waits: number[] = [];
  const pause = vi.spyOn(timing, 'pause');
  pause.mockImplementation(async (milliseconds) => void waits.push(milliseconds));
  onTestFinished(() => pause.mockRestore());
  return waits;
}
