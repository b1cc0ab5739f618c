import { randomInt } from 'node:crypto';
import { createServer } from 'node:net';

export function isFree(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const listener = createServer().once('error', () => resolve(false));
    listener.listen(port, '127.0.0.1', () => listener.close(() => resolve(true)));
  });
}

const given = new Set<number>();

/** Below the range that outgoing connections draw from, so that it is still free after a restart. */
export async function sparePort(): Promise<number> {
  const port = randomInt(20_000, 32_000);
  if (given.has(port)) return sparePort();
  given.add(port);
  return (await isFree(port)) ? port : sparePort();
}
