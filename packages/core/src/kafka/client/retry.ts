import { setTimeout } from 'node:timers/promises';
import { Code, codeOf } from './api.ts';

const FIRST_DELAY_MS = 20;
const LONGEST_DELAY_MS = 2000;
const SETTLING_ATTEMPTS = 8;

/** Answers that a healthy cluster gives for a moment, while a leader or coordinator takes over. */
const SETTLING: ReadonlySet<number | undefined> = new Set([
  Code.unknownTopic,
  Code.leaderNotAvailable,
  Code.notLeader,
  Code.offsetNotAvailable,
  Code.coordinatorLoading,
  Code.coordinatorNotAvailable,
  Code.notCoordinator,
]);

/** Resolves early, and quietly, if the signal aborts. */
export async function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  await setTimeout(ms, undefined, { signal }).catch(() => {});
}

/** Jittered, so that instances do not all return to a recovering broker at once. */
export function backOffMs(failures: number): number {
  return Math.min(FIRST_DELAY_MS * 2 ** failures, LONGEST_DELAY_MS) * (0.5 + Math.random() / 2);
}

/** Tries again for a few seconds while the cluster settles. An outage is thrown at once. */
export async function onceSettled<Result>(
  attempt: () => Promise<Result>,
  attempts = SETTLING_ATTEMPTS,
): Promise<Result> {
  for (let failures = 0; ; failures++) {
    try {
      return await attempt();
    } catch (error) {
      if (failures === attempts || !SETTLING.has(codeOf(error))) throw error;
      await sleep(backOffMs(failures));
    }
  }
}
