import { fileURLToPath } from 'node:url';
import type { ServiceProcess } from '../shop/service-process.ts';
import type { Shop } from '../shop/shop.ts';

export const CONSOLE_PORT = 4100;
export const CONSOLE_SCRIPT = fileURLToPath(
  new URL('../../../packages/console/bin/quadrille-console.js', import.meta.url),
);

/** Starts the console as one more of the shop's processes, and waits until it is ready. */
export async function startConsoleFor(
  shop: Shop,
  databaseUrl: string,
  port: number,
  signal?: AbortSignal,
): Promise<ServiceProcess> {
  const process = shop.add({
    name: 'console',
    command: [CONSOLE_SCRIPT],
    port,
    env: { DATABASE_URL: databaseUrl },
  });
  await process.spawn();
  await process.untilReady(signal);
  return process;
}
