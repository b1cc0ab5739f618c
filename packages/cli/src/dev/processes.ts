import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { type AddressInfo, createServer } from 'node:net';
import { pathToFileURL } from 'node:url';

const LIFELINE = new URL('../../dist/dev/lifeline.js', import.meta.url).href;
const TSX = pathToFileURL(createRequire(import.meta.url).resolve('tsx')).href;
const TYPESCRIPT = /\.[cm]?tsx?$/;
/** A little longer than a host gives itself. */
const STOP_WITHIN_MS = 30_000;

/** Node processes that write to this terminal, and that stop together. */
export class Processes {
  /** Rejects when one of them ends unasked. */
  readonly failure: Promise<never>;
  readonly #running = new Map<ChildProcess, Promise<unknown>>();
  readonly #folder: string;
  #fail!: (error: Error) => void;
  #isStopping = false;

  constructor(folder: string) {
    this.#folder = folder;
    this.failure = new Promise((_, reject) => (this.#fail = reject));
    this.failure.catch(() => {});
  }

  start(name: string, command: readonly string[], env: NodeJS.ProcessEnv): void {
    if (this.#isStopping) return;
    const loaders = TYPESCRIPT.test(command[0] ?? '') ? [LIFELINE, TSX] : [LIFELINE];
    // Detached, so that Ctrl-C reaches only this process, which stops the servers last.
    const child = spawn(process.execPath, [...loaders.map((url) => `--import=${url}`), ...command], {
      cwd: this.#folder,
      env: { ...process.env, ...env },
      stdio: ['ignore', 'inherit', 'inherit', 'ipc'],
      detached: true,
    });
    const ended = once(child, 'exit').then(([code, signal]) => {
      this.#running.delete(child);
      if (!this.#isStopping) this.#fail(new Error(`"${name}" exited with ${signal ?? `status ${code}`}.`));
    }, this.#fail);
    this.#running.set(child, ended);
  }

  async stop(): Promise<void> {
    this.#isStopping = true;
    const signalAll = (signal: NodeJS.Signals): void =>
      this.#running.forEach((_, child) => child.kill(signal));
    signalAll('SIGTERM');
    const impatience = setTimeout(signalAll, STOP_WITHIN_MS, 'SIGKILL');
    await Promise.all(this.#running.values());
    clearTimeout(impatience);
  }
}

/** The port if it is free, and otherwise any that is. */
export async function freePort(wanted: number): Promise<number> {
  const server = createServer().listen(wanted, '127.0.0.1');
  try {
    await once(server, 'listening');
  } catch (error) {
    if (wanted === 0) throw error;
    return freePort(0);
  }
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}
