import { setTimeout as sleep } from 'node:timers/promises';

const PATIENCE_MS = 90_000;

/** Repeats `attempt` while it throws, for longer than any fault lasts. Then it throws the last error. */
export async function persist<Result>(
  signal: AbortSignal,
  attempt: (failures: number) => Promise<Result>,
): Promise<Result> {
  const giveUpAt = Date.now() + PATIENCE_MS;
  for (let failures = 0; ; failures++) {
    try {
      return await attempt(failures);
    } catch (error) {
      if (Date.now() > giveUpAt) throw error;
      await sleep(Math.min(1000, 50 * 2 ** failures), undefined, { signal });
    }
  }
}
