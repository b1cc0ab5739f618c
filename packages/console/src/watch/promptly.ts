import { Unavailable } from '@quadrille/core';

const PATIENCE_SECONDS = 5;

/** A server that hangs is as down as one that refuses, and its client may wait far longer to say so. */
export function promptly<Result>(server: string, answer: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(
      () => reject(new Unavailable(`${server} has not answered for ${PATIENCE_SECONDS} s.`)),
      PATIENCE_SECONDS * 1000,
    ).unref();
    void answer.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
