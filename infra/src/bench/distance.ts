// Holds back each request to Postgres. It has a thread of its own, so that direct does not wait for it to be run.
import { once } from 'node:events';
import { Transform } from 'node:stream';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';
import { Link } from '../drill/link.ts';
import { ShopError } from '../shop/service-process.ts';

export const DISTANCE_MS = 2;

/** Turns a database's URL into one that reaches it from afar. */
export type Detour = (url: string) => string;

export async function atDistance<Result>(
  postgresUrl: string,
  use: (detour: Detour) => Promise<Result>,
): Promise<Result> {
  const { hostname, port } = new URL(postgresUrl);
  if (!['127.0.0.1', 'localhost'].includes(hostname))
    throw new ShopError(
      `"distant" needs Postgres on this machine, and it is on ${hostname}. Leave that scenario out.`,
    );
  const relay = new Worker(new URL(import.meta.url), { workerData: Number(port || 5432) });
  try {
    const [host] = (await once(relay, 'message')) as [string];
    return await use((url) => Object.assign(new URL(url), { host }).href);
  } finally {
    await relay.terminate();
  }
}

/** A request does not wait for the one before it, just as on a wire. */
function delayed(): Transform {
  return new Transform({
    transform(chunk: Buffer, _encoding, next): void {
      setTimeout(() => this.push(chunk), DISTANCE_MS);
      next();
    },
    flush: (done) => void setTimeout(done, DISTANCE_MS),
  });
}

// oxlint-disable-next-line unicorn/require-post-message-target-origin
if (!isMainThread && typeof workerData === 'number')
  parentPort?.postMessage((await Link.to([workerData], delayed)).hosts);
