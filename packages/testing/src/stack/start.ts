import { setTimeout as sleep } from 'node:timers/promises';
import { type Backend, type Launch, StackError } from './backend.ts';
import { probeOf } from './probes.ts';
import { type ServerName, TITLES } from './servers.ts';

const READY_WITHIN_S = 180;

export async function untilReady(backend: Backend, server: ServerName, signal: AbortSignal): Promise<void> {
  const deadline = Date.now() + READY_WITHIN_S * 1000;
  for (;;) {
    const reason = await probeOf(backend, server);
    if (reason === undefined) return;
    const exited = !(await backend.isRunning(server));
    if (exited || Date.now() > deadline) {
      const what = exited ? 'exited while starting' : `did not answer within ${READY_WITHIN_S} s (${reason})`;
      throw new StackError(`${TITLES[server]} ${what}.\n${await backend.lastWords(server)}`);
    }
    await sleep(200, undefined, { signal });
  }
}

/** Starts the servers side by side. If one fails, or the caller gives up, none of them is left running. */
export async function startAll(
  backend: Backend,
  servers: readonly ServerName[],
  launch: Launch,
  onAllLaunched: () => Promise<void> | undefined,
): Promise<void> {
  const failure = new AbortController();
  const signal = AbortSignal.any([launch.signal, failure.signal]);
  const began = Date.now();
  let launched = 0;

  async function start(server: ServerName): Promise<void> {
    signal.throwIfAborted();
    await backend.launch(server, { ...launch, signal });
    if (++launched === servers.length) await onAllLaunched();
    await untilReady(backend, server, signal);
    launch.progress(`${TITLES[server]} is ready (${((Date.now() - began) / 1000).toFixed(1)} s)`);
  }

  await Promise.all(servers.map((server) => start(server).catch((error: unknown) => failure.abort(error))));
  if (!signal.aborted) return;
  await Promise.allSettled(servers.map((server) => backend.stop(server, { kill: true })));
  signal.throwIfAborted();
}
