import type { Cluster, KafkaOptions, RegistryOptions } from '@quadrille/core';
import {
  type Backend,
  type Environment,
  type Launch,
  NoServers,
  StackError,
  type StackKind,
} from './backend.ts';
import { chooseBackend, type ForcedKind } from './choose.ts';
import { lockHome, stackHome } from './home.ts';
import { postgresAt, type PostgresServer } from './postgres.ts';
import { probeOf } from './probes.ts';
import { type ServerName, SERVERS } from './servers.ts';
import { startAll, untilReady } from './start.ts';

const EMBEDDED =
  'Embedded mode, for trying and testing: PGlite and a log in memory stand in for Postgres, Kafka and the registry. Nothing outlasts this process.';

export interface StackOptions {
  /** Run the servers this way, whatever addresses the environment gives. Default: `QUADRILLE_STACK`. */
  readonly use?: ForcedKind;
  /** Use the embedded mode if this machine has no way to run real servers. Default false. */
  readonly orEmbedded?: boolean;
  /** Default: `process.env`. */
  readonly env?: Environment;
}

export interface UpOptions {
  /** Leave the servers running after `close()`, and after this process. Default false. */
  readonly detach?: boolean;
  /** Gives up starting, and stops what had been started. */
  readonly signal?: AbortSignal;
  /** Told of each slow step. Default: lines on standard error. */
  readonly progress?: (line: string) => void;
}

/** Kafka, a schema registry and Postgres. It is also the `Cluster` that a participant starts with. */
export class Stack implements Cluster {
  readonly kind: StackKind;
  readonly kafka: KafkaOptions;
  readonly registry: RegistryOptions;
  readonly #backend: Backend;
  readonly #databases: PostgresServer;
  readonly #home: string;
  /** Set while the servers are this process's to stop. */
  #releaseGuard: (() => void) | undefined;

  private constructor(backend: Backend, home: string) {
    this.kind = backend.kind;
    this.kafka = backend.addresses.kafka;
    this.registry = backend.addresses.registry;
    this.#backend = backend;
    this.#databases = backend.databases ?? postgresAt(backend.addresses.postgres);
    this.#home = home;
  }

  /** Chooses the servers and starts no process. */
  static async find({ use, orEmbedded, env = process.env }: StackOptions = {}): Promise<Stack> {
    const home = stackHome(env);
    const backend = await chooseBackend(home, env, use).catch((error: unknown) => {
      if (orEmbedded && error instanceof NoServers) return chooseBackend(home, env, 'embedded');
      throw error;
    });
    return new Stack(backend, home);
  }

  /** Chooses the servers, starts those that are not running, and returns once all three answer. */
  static async open(options: StackOptions & UpOptions = {}): Promise<Stack> {
    const stack = await Stack.find(options);
    if (stack.kind !== 'embedded') await stack.#start(SERVERS, options);
    else if (!options.detach) (options.progress ?? console.error)(EMBEDDED);
    else {
      await stack.close();
      throw new StackError(
        'The embedded mode cannot be left running, since it lives in the process that uses it. Run "quadrille dev", or unset QUADRILLE_STACK.',
      );
    }
    return stack;
  }

  /** The variables that put a Node process on this Kafka and registry. */
  env(): Record<string, string> {
    return {
      KAFKA_BROKERS: this.kafka.brokers.join(','),
      SCHEMA_REGISTRY_URL: this.registry.url,
      ...this.#backend.variables,
    };
  }

  databaseUrl(name: string): string {
    return this.#databases.urlOf(name);
  }

  /** Creates the database unless it exists, and returns its URL. */
  async ensureDatabase(name: string): Promise<string> {
    await this.#databases.ensure(name);
    return this.databaseUrl(name);
  }

  /** Drops the database if it exists, cutting off whoever is connected. */
  dropDatabase(name: string): Promise<void> {
    return this.#databases.drop(name);
  }

  /** The same broker, through its listener with TLS and SASL (PLAIN or SCRAM). */
  async secureKafka(): Promise<KafkaOptions> {
    if (this.#backend.secureKafka) return this.#backend.secureKafka();
    throw new StackError(
      'Only local processes have a listener with TLS and SASL. Set QUADRILLE_STACK=local.',
    );
  }

  /** Whether each server answers. */
  async status(): Promise<Record<ServerName, boolean>> {
    const answers = async (server: ServerName): Promise<boolean> =>
      (await this.#backend.isRunning(server)) && (await probeOf(this.#backend, server)) === undefined;
    const [kafka, registry, postgres] = await Promise.all([
      answers('kafka'),
      answers('registry'),
      answers('postgres'),
    ]);
    return { kafka, registry, postgres };
  }

  /** Stops one server, whoever started it. `kill` crashes it with SIGKILL. */
  stopServer(server: ServerName, { kill = false }: { readonly kill?: boolean } = {}): Promise<void> {
    return this.#backend.stop(server, { kill });
  }

  /** Brings a server back with its data, and waits until it answers. It stays the stack's owner's to stop. */
  startServer(server: ServerName): Promise<void> {
    return this.#start([server], { detach: !this.#releaseGuard, progress: () => {} });
  }

  /** Stops the servers, whoever started them. `wipe` also deletes their data. */
  async down({ wipe = false }: { readonly wipe?: boolean } = {}): Promise<void> {
    await Promise.all(SERVERS.map((server) => this.stopServer(server)));
    this.#release();
    if (wipe) await this.#backend.wipe();
  }

  /** Stops the servers if `open` started them. A stack that was already up is left up. */
  async close(): Promise<void> {
    if (this.#releaseGuard || this.kind === 'embedded') await this.down();
  }

  async #start(servers: readonly ServerName[], options: UpOptions): Promise<void> {
    const { detach = false, signal = new AbortController().signal, progress = console.error } = options;
    if ((await this.#stopped(servers)).length > 0)
      await this.#startStopped(servers, { detach, signal, progress });
    else await Promise.all(servers.map((server) => untilReady(this.#backend, server, signal)));
  }

  async #startStopped(servers: readonly ServerName[], launch: Launch): Promise<void> {
    const unlock = this.kind === 'environment' ? undefined : await lockHome(this.#home, launch);
    let owns = false;
    try {
      const stopped = await this.#stopped(servers);
      if (stopped.length > 0) await this.#backend.check(stopped);
      // A stack that is partly up is someone else's: mend it and leave it.
      owns = !launch.detach && stopped.length === SERVERS.length;
      if (owns) this.#releaseGuard = this.#backend.guard();
      // A server that exists is not launched twice, so a slow one need not keep another from starting.
      await startAll(this.#backend, stopped, { ...launch, detach: !this.#releaseGuard }, () => unlock?.());
      await Promise.all(servers.map((server) => untilReady(this.#backend, server, launch.signal)));
    } catch (error) {
      if (owns) await this.down();
      throw error;
    } finally {
      await unlock?.();
    }
  }

  async #stopped(servers: readonly ServerName[]): Promise<ServerName[]> {
    const running = await Promise.all(servers.map((server) => this.#backend.isRunning(server)));
    return servers.filter((_, index) => !running[index]);
  }

  #release(): void {
    this.#releaseGuard?.();
    this.#releaseGuard = undefined;
  }
}
