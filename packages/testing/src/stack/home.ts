import { mkdir } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Environment, type Launch, StackError } from './backend.ts';

export const isRoot = (): boolean => process.getuid?.() === 0;

/** Where jars, data and logs are kept. */
export function stackHome(env: Environment): string {
  const chosen = env.QUADRILLE_STACK_HOME?.trim();
  if (chosen) return resolve(chosen);
  // Postgres will not run as root, and root's home is closed to the user that it runs as instead.
  if (isRoot()) return '/var/cache/quadrille';
  return resolve(env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'quadrille');
}

/** Lets one process at a time start servers. A lock whose holder died lapses by itself. */
export async function lockHome(home: string, { signal, progress }: Launch): Promise<() => Promise<void>> {
  const { default: lockfile } = await import('proper-lockfile');
  const options = { lockfilePath: join(home, 'starting.lock'), stale: 10_000, onCompromised: () => {} };
  for (let attempt = 0; ; attempt++) {
    try {
      await mkdir(home, { recursive: true });
      const release = await lockfile.lock(home, options);
      return () => release().catch(() => {});
    } catch (cause) {
      if ((cause as NodeJS.ErrnoException).code !== 'ELOCKED') {
        throw new StackError(`Cannot write to ${home}. Set QUADRILLE_STACK_HOME to a folder of yours.`, {
          cause,
        });
      }
    }
    if (attempt === 0) progress('Waiting for another process that is starting the stack');
    await sleep(200, undefined, { signal });
  }
}
