import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { isFree } from './ports.ts';

const LIFELINE = new URL('../../dist/shop/lifeline.js', import.meta.url).href;
const READY_TIMEOUT_MS = 90_000;

export type Variables = Readonly<Record<string, string | undefined>>;

/** A failure whose message is all that a person needs. */
export class ShopError extends Error {}

export async function requireFreePort(port: number, name: string): Promise<void> {
  if (await isFree(port)) return;
  throw new ShopError(
    `Port ${port} (${name}) is in use, perhaps by another demo. To see by what: lsof -i :${port}`,
  );
}

export interface ProcessOptions {
  readonly name: string;
  /** The built script and its arguments. */
  readonly command: readonly string[];
  readonly port: number;
  readonly env: Variables;
  readonly logFile: string;
  /** Told when it exits without having been asked to. */
  readonly onCrash?: (error: ShopError) => void;
}

/** One instance of a service. It keeps its port and its log file from one start to the next. */
export class ServiceProcess {
  readonly name: string;
  readonly url: string;
  readonly logFile: string;
  readonly #options: ProcessOptions;
  #child: ChildProcess | undefined;
  #exited: Promise<number | null> = Promise.resolve(null);
  #stopping = false;

  constructor(options: ProcessOptions) {
    this.name = options.name;
    this.url = `http://127.0.0.1:${options.port}`;
    this.logFile = options.logFile;
    this.#options = options;
  }

  /** Undefined while it is not running. */
  get pid(): number | undefined {
    return this.#child?.pid;
  }

  /** Starts it unless it is running, and does not wait for it. `env` applies to this start alone. */
  async spawn(env: Variables = {}): Promise<void> {
    const { name, command, port, onCrash } = this.#options;
    if (!this.#child) await requireFreePort(port, name);
    if (this.#child) return;
    const log = openSync(this.logFile, 'a');
    // Detached, so that a terminal's Ctrl-C reaches only the launcher, which stops things in order.
    const child = spawn(process.execPath, ['--import', LIFELINE, ...command], {
      env: { ...process.env, ...this.#options.env, ...env, HOST: '127.0.0.1', PORT: String(port) },
      stdio: ['ignore', log, log, 'ipc'],
      detached: true,
    });
    closeSync(log);
    this.#child = child;
    this.#stopping = false;
    this.#exited = new Promise((resolve) => {
      child.once('exit', (code, signal) => {
        this.#child = undefined;
        if (!this.#stopping) onCrash?.(this.#failure(`exited with ${signal ?? `status ${code}`}`));
        resolve(code);
      });
    });
  }

  /** Starts it unless it is running, and waits until it is ready. */
  async start(env?: Variables): Promise<void> {
    await this.spawn(env);
    await this.untilReady();
  }

  async untilReady(signal?: AbortSignal): Promise<void> {
    const giveUpAt = Date.now() + READY_TIMEOUT_MS;
    for (let problem = await this.problem(); problem !== undefined; problem = await this.problem()) {
      if (!this.#child) throw this.#failure('exited before it was ready');
      if (Date.now() > giveUpAt) throw this.#failure(`is not ready: ${problem}`);
      await sleep(100, undefined, { signal });
    }
  }

  /** Why it is not ready, or undefined. */
  async problem(): Promise<string | undefined> {
    try {
      const response = await fetch(`${this.url}/readyz`, { signal: AbortSignal.timeout(5000) });
      const body = await response.text();
      return response.ok ? undefined : body;
    } catch {
      return 'its port does not answer';
    }
  }

  /** Sends a message to a module that was preloaded into it, and returns the next one back. */
  async ask(message: object): Promise<unknown> {
    const child = this.#child;
    if (!child) throw this.#failure('is not running');
    child.send(message);
    const answered = await Promise.race([once(child, 'message'), this.#exited]);
    if (!Array.isArray(answered)) throw this.#failure('exited');
    return answered[0];
  }

  /** For SIGSTOP and SIGCONT. */
  signal(signal: NodeJS.Signals): void {
    this.#child?.kill(signal);
  }

  /** Waits until it has gone, and returns its exit status. */
  stop(signal: 'SIGTERM' | 'SIGINT' | 'SIGKILL' = 'SIGTERM'): Promise<number | null> {
    this.#stopping = true;
    this.signal(signal);
    this.signal('SIGCONT');
    return this.#exited;
  }

  #failure(what: string): ShopError {
    const lastLines = readFileSync(this.logFile).subarray(-2000).toString().trimEnd();
    return new ShopError(`The ${this.name} service ${what}. Its log ends:\n${lastLines}`);
  }
}
