import { constants } from 'node:os';

const SIGNALS = ['SIGINT', 'SIGTERM'] as const;
const pending = new Set<() => Promise<void>>();

/** Ends the process early, once what `withCleanup` has in hand is cleaned up. */
export function exitCleanly(code?: number): void {
  void Promise.allSettled([...pending].map((clean) => clean())).then(() =>
    process.exit(code ?? process.exitCode),
  );
}

/** Cleans up once, whether the work returns, throws or is interrupted. */
export async function withCleanup<Result>(
  cleanUp: () => Promise<void>,
  work: () => Promise<Result>,
): Promise<Result> {
  let cleaning: Promise<void> | undefined;
  const clean = (): Promise<void> => (cleaning ??= cleanUp());
  const interrupt = (signal: (typeof SIGNALS)[number]): void => exitCleanly(128 + constants.signals[signal]);
  pending.add(clean);
  for (const signal of SIGNALS) process.on(signal, interrupt);
  try {
    return await work();
  } catch (error) {
    // Cleaning up has pulled the ground from under the work, and the process is about to end.
    if (cleaning) await new Promise(() => {});
    throw error;
  } finally {
    await clean();
    pending.delete(clean);
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
}
