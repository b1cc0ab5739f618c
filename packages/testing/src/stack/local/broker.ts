import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { StackError } from '../backend.ts';
import { FORMAT, KAFKA_LOGGING, SERVE } from './kafka.ts';
import { runningProcess, sendSignal, spawnTagged, stopTagged } from './processes.ts';
import { lastLines, run } from './run.ts';

export interface Java {
  readonly program: string;
  readonly options: readonly string[];
}

/** One broker of a cluster, which is also a controller. It keeps its ports and its data from one start to the next. */
export class Broker {
  readonly id: number;
  readonly pidFile: string;
  readonly #java: Java;
  readonly #folder: string;
  readonly #logFile: string;
  readonly #tag: string;

  constructor(id: number, home: string, java: Java) {
    this.id = id;
    this.#java = java;
    this.#folder = join(home, String(id));
    this.pidFile = `${this.#folder}.pid`;
    this.#logFile = `${this.#folder}.log`;
    this.#tag = `${basename(home)}-${id}`;
  }

  async format(properties: string, signal: AbortSignal): Promise<void> {
    await mkdir(this.#folder);
    await writeFile(join(this.#folder, 'server.properties'), properties);
    await run(this.#java.program, [...this.#java.options, ...FORMAT], { cwd: this.#folder, signal });
  }

  /** Returns once the process exists. */
  start(): Promise<void> {
    const { program, options } = this.#java;
    return spawnTagged(
      { program, args: [`-D${this.#tag}`, ...options, ...KAFKA_LOGGING, ...SERVE] },
      { cwd: this.#folder, tag: this.#tag, pidFile: this.pidFile, logFile: this.#logFile },
    );
  }

  /** Leaves its sockets open and silent, as a machine that has lost power does. */
  async freeze(): Promise<void> {
    const running = await runningProcess(this.pidFile);
    if (running) sendSignal(running.pid, 'SIGSTOP');
  }

  async stop(signal: 'SIGTERM' | 'SIGKILL'): Promise<void> {
    await stopTagged(this.pidFile, signal);
  }

  log(): Promise<string> {
    return readFile(this.#logFile, 'utf8');
  }

  async requireRunning(): Promise<void> {
    if (await runningProcess(this.pidFile)) return;
    const log = lastLines(await this.log());
    throw new StackError(`Kafka broker ${this.id} has exited. Its log ends:\n${log}`);
  }
}
