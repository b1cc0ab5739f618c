import { constants } from 'node:os';

const SIGNALS = ['SIGINT', 'SIGTERM'] as const;

/** Cleans up once, whether the work returns, throws or is interrupted. */
export async function withCleanup<Result>(
  cleanUp: () => Promise<void>,
  work: () => Promise<Result>,
): Promise<Result> {
  let cleaning: Promise<void> | undefined;
  const clean = (): Promise<void> => (cleaning ??= cleanUp());
  const interrupt = (signal: (typeof SIGNALS)[number]): void => {
    void clean().finally(() => process.exit(128 + constants.signals[signal]));
  };
  for (const signal of SIGNALS) process.on(signal, interrupt);
  try {
    return await work();
  } finally {
    await clean();
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
}
