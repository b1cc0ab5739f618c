import { backoffMs, pause } from '../../timing.ts';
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

export function retryDelayMs(failures: number): number {
  return backoffMs(failures, LONGEST_DELAY_MS, FIRST_DELAY_MS);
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
      await pause(retryDelayMs(failures));
    }
  }
}
