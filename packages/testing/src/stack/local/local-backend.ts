import { randomBytes } from 'node:crypto';
import { mkdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { KafkaOptions } from '@quadrille/core';
import { type Backend, type Environment, type Launch, StackError } from '../backend.ts';
import { requireFreePorts, takenPorts } from '../ports.ts';
import { loopbackAddresses, type ServerName, SERVERS, TITLES } from '../servers.ts';
import { kafka, secureListener } from './kafka.ts';
import { postgres } from './postgres.ts';
import { guardProcesses, runningProcess, spawnTagged, stopTagged } from './processes.ts';
import type { Recipe } from './recipe.ts';
import { CONFLUENT_API_PATH, registry } from './registry.ts';
import { lastLines } from './run.ts';
import { findTools, howToInstall } from './tools.ts';

const RECIPES: Record<ServerName, Recipe> = { kafka, registry, postgres };
// On SIGTERM, Postgres would wait for its clients to leave.
const STOP_SIGNALS = { kafka: 'SIGTERM', registry: 'SIGTERM', postgres: 'SIGINT' } as const;
// With its owner gone nobody waits for a server, so it must go at once. All three recover from that.
const ABANDON_SIGNALS = { kafka: 'KILL', registry: 'KILL', postgres: 'QUIT' } as const;

/** The servers as plain processes, with everything they need under one folder. */
export class LocalBackend implements Backend {
  readonly kind = 'local';
  readonly addresses = loopbackAddresses(CONFLUENT_API_PATH);
  readonly #home: string;
  readonly #env: Environment;
  #found: ReturnType<typeof findTools> | undefined;

  constructor(home: string, env: Environment) {
    this.#home = home;
    this.#env = env;
  }

  async isRunning(server: ServerName): Promise<boolean> {
    return (await runningProcess(this.#file(server, 'pid'))) !== undefined;
  }

  async check(servers: readonly ServerName[]): Promise<void> {
    const { missing } = await (this.#found = findTools(this.#env));
    if (missing.length > 0) throw new StackError(howToInstall(missing, this.#env));
    await requireFreePorts(servers);
  }

  async launch(server: ServerName, launch: Launch): Promise<void> {
    const { tools } = await (this.#found ??= findTools(this.#env));
    const folder = this.#folder(server);
    const tag = `quadrille-${server}-${randomBytes(6).toString('hex')}`;
    const command = await RECIPES[server]({ ...launch, tools, folder, tag, jars: join(this.#home, 'jars') });
    await mkdir(join(this.#home, 'run'), { recursive: true });
    launch.signal.throwIfAborted();
    launch.progress(`${TITLES[server]} is starting`);
    await spawnTagged(command, {
      cwd: folder,
      tag,
      pidFile: this.#file(server, 'pid'),
      logFile: this.#file(server, 'log'),
    });
  }

  async stop(server: ServerName, { kill }: { readonly kill: boolean }): Promise<void> {
    if (!(await stopTagged(this.#file(server, 'pid'), kill ? 'SIGKILL' : STOP_SIGNALS[server]))) return;
    // A dying process loses its command line a moment before its sockets.
    for (let tries = 0; tries < 50 && (await takenPorts(server)).length > 0; tries++) await sleep(100);
  }

  guard(): () => void {
    return guardProcesses(SERVERS.map((server) => [this.#file(server, 'pid'), ABANDON_SIGNALS[server]]));
  }

  async lastWords(server: ServerName): Promise<string> {
    const log = this.#file(server, 'log');
    return `The end of ${log}:\n${lastLines(await readFile(log, 'utf8'))}`;
  }

  wipe(): Promise<void> {
    return rm(join(this.#home, 'stack-data'), { recursive: true, force: true });
  }

  secureKafka(): Promise<KafkaOptions> {
    return secureListener(this.#folder('kafka'));
  }

  #folder(server: ServerName): string {
    return join(this.#home, 'stack-data', server);
  }

  #file(server: ServerName, extension: 'pid' | 'log'): string {
    return join(this.#home, 'run', `${server}.${extension}`);
  }
}
