import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { KafkaOptions } from '@quadrille/core';
import { kafkaAdmin } from '@quadrille/core/internal/cluster';
import { pino } from 'pino';
import { StackError } from '../backend.ts';
import { stackHome } from '../home.ts';
import { KAFKA_SETTINGS, LOOPBACK } from '../servers.ts';
import { Broker, type Java } from './broker.ts';
import { kafkaClassPath, propertiesOf } from './kafka.ts';
import { guardProcesses } from './processes.ts';
import { LIGHT_JVM } from './recipe.ts';
import { findTools, howToInstall } from './tools.ts';

const IN_SYNC_WITHIN_S = 180;

type Settings = Readonly<Record<string, string | number>>;

const SETTINGS = {
  ...KAFKA_SETTINGS,
  'log.dirs': 'log',
  'offsets.topic.num.partitions': 1,
  'broker.session.timeout.ms': 3000,
  'broker.heartbeat.interval.ms': 500,
  'replica.fetch.backoff.ms': 200,
  // A broker that comes back soon leads again, so that losing it again matters.
  'leader.imbalance.check.interval.seconds': 10,
};

export interface BrokerClusterOptions {
  /** Gives a port that is free, and will still be free when a broker restarts. */
  readonly sparePort: () => Promise<number>;
  /** Default 3. */
  readonly size?: number;
  /** Gives what to change in a broker's usual settings. */
  readonly settings?: (usual: Settings) => Settings;
  readonly signal?: AbortSignal;
}

/** Brokers in a temporary folder, with every topic on all of them. They never outlive this process. */
export class BrokerCluster {
  readonly brokers: readonly Broker[];
  readonly kafka: KafkaOptions;
  readonly #home: string;
  readonly #releaseGuard: () => void;

  private constructor(home: string, java: Java, addresses: string[]) {
    this.brokers = addresses.map((_, id) => new Broker(id, home, java));
    this.kafka = { brokers: addresses };
    this.#home = home;
    this.#releaseGuard = guardProcesses(this.brokers.map(({ pidFile }) => [pidFile, 'KILL']));
  }

  /** Returns once all have joined. */
  static async start(options: BrokerClusterOptions): Promise<BrokerCluster> {
    const { sparePort, size = 3, settings, signal = new AbortController().signal } = options;
    const { tools, missing } = await findTools(process.env);
    if (missing.length > 0) throw new StackError(howToInstall(missing, process.env));
    const jars = join(stackHome(process.env), 'jars');
    const classPath = await kafkaClassPath({ tools, jars, signal, progress: console.error });
    const java = { program: tools.java, options: [...LIGHT_JVM, '-Xms256m', '-Xmx512m', ...classPath] };

    const spareAddresses = (): Promise<string[]> =>
      Promise.all(Array.from({ length: size }, async () => `${LOOPBACK}:${await sparePort()}`));
    const [addresses, controllers] = [await spareAddresses(), await spareAddresses()];
    const propertiesFor = (id: number): string => {
      const usual = {
        ...SETTINGS,
        'default.replication.factor': size,
        'offsets.topic.replication.factor': size,
        'min.insync.replicas': Math.min(2, size),
        'node.id': id,
        'controller.quorum.voters': controllers.map((address, voter) => `${voter}@${address}`).join(),
        listeners: `PLAINTEXT://${addresses[id]},CONTROLLER://${controllers[id]}`,
        'advertised.listeners': `PLAINTEXT://${addresses[id]}`,
      };
      return propertiesOf({ ...usual, ...settings?.(usual) });
    };

    const cluster = new BrokerCluster(await mkdtemp(join(tmpdir(), 'quadrille-cluster-')), java, addresses);
    try {
      await Promise.all(cluster.brokers.map((broker) => broker.format(propertiesFor(broker.id), signal)));
      await Promise.all(cluster.brokers.map((broker) => broker.start()));
      await cluster.untilInSync(signal);
      return cluster;
    } catch (error) {
      await cluster.close();
      throw error;
    }
  }

  /** Waits until each broker says that all hold every partition, so that any one may be lost. */
  async untilInSync(signal?: AbortSignal): Promise<void> {
    const giveUpAt = Date.now() + IN_SYNC_WITHIN_S * 1000;
    for (const address of this.kafka.brokers) {
      while (!(await reportsInSync(address, this.brokers.length))) {
        await Promise.all(this.brokers.map((broker) => broker.requireRunning()));
        if (Date.now() > giveUpAt)
          throw new StackError(`The Kafka brokers were not in sync within ${IN_SYNC_WITHIN_S} s.`);
        await sleep(500, undefined, { signal });
      }
    }
  }

  /** Kills the brokers, and deletes their data. */
  async close(): Promise<void> {
    await Promise.all(this.brokers.map((broker) => broker.stop('SIGKILL')));
    this.#releaseGuard();
    await rm(this.#home, { recursive: true, force: true, maxRetries: 3 });
  }
}

async function reportsInSync(address: string, size: number): Promise<boolean> {
  const admin = kafkaAdmin({ brokers: [address] }, pino({ enabled: false }));
  try {
    return (await admin.fewestInSync()) === size;
  } catch {
    return false;
  } finally {
    await admin.close();
  }
}
