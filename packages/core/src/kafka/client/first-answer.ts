import { Unavailable } from '../../errors.ts';

const HEAD_START_MS = 1000;

/**
 * Starts each attempt once the one before is unavailable or has had a second, so that a silent
 * broker does not cost a whole timeout. The first answer counts, even if it is an error.
 */
export function firstAnswer<Answer>(attempts: readonly (() => Promise<Answer>)[]): Promise<Answer> {
  const unstarted = [...attempts];
  const outages: Unavailable[] = [];
  let timer: NodeJS.Timeout | undefined;
  return new Promise<Answer>((resolve, reject) => {
    const startNext = (): void => {
      clearTimeout(timer);
      const attempt = unstarted.shift();
      if (!attempt) return;
      timer = setTimeout(startNext, HEAD_START_MS);
      attempt().then(resolve, (error: unknown) => {
        if (!(error instanceof Unavailable)) reject(error);
        else if (outages.push(error) === attempts.length) reject(outages[0]);
        else startNext();
      });
    };
    startNext();
  }).finally(() => {
    unstarted.length = 0;
    clearTimeout(timer);
  });
}
