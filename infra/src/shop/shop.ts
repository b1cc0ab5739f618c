import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Cluster, provision } from '@quadrille/core';
import { inventory } from '@shop/inventory';
import { order } from '@shop/order';
import { payment } from '@shop/payment';
import { points } from '@shop/points';
import { ShopClient } from './client.ts';
import { sparePort } from './ports.ts';
import { type ProcessOptions, ServiceProcess, type Variables } from './service-process.ts';
import { type ByService, scriptOf, type ServiceName, SERVICES } from './services.ts';

export interface ShopOptions {
  readonly cluster: Pick<Cluster, 'kafka' | 'registry'>;
  /** Of its topics and consumer groups. Default none. */
  readonly prefix?: string;
  /** Gives the URL of a database that exists. */
  readonly databaseFor: (service: ServiceName) => Promise<string>;
  /** Of each service's first instance. Default: spare ones. */
  readonly ports?: ByService<number>;
  /** Of each service but the gateway. Default 1. */
  readonly instances?: number;
  /** Of each topic that has to be created. Default 6. */
  readonly partitions?: number;
  /** Settings for every process, on top of this one's own environment. */
  readonly env?: Variables;
  /** A folder for their logs. Default: a temporary one, which `stop` removes. */
  readonly logs?: string;
  readonly onCrash?: ProcessOptions['onCrash'];
  /** Gives up starting, and stops what had been started. */
  readonly signal?: AbortSignal;
}

/** What every launched service is told, whatever the launcher's own environment says. */
export function serviceEnvironment(cluster: ShopOptions['cluster'], prefix: string): Variables {
  return {
    NODE_ENV: 'production',
    KAFKA_BROKERS: cluster.kafka.brokers.join(','),
    SCHEMA_REGISTRY_URL: cluster.registry.url,
    TOPIC_PREFIX: prefix,
    DATABASE_PREPARED_STATEMENTS: process.env.DATABASE_PREPARED_STATEMENTS ?? 'true',
    API_TOKEN: '',
  };
}

/** The four services and the sandbox gateway, built, as separate processes. */
export class Shop {
  readonly processes: ServiceProcess[] = [];
  /** Talks to each service's first instance. */
  readonly client = new ShopClient((service) => this.process(service).url);
  readonly cluster: Required<Cluster>;
  readonly databases: ByService<string>;
  readonly #options: ShopOptions;
  readonly #logs: string;

  private constructor(options: ShopOptions, databases: ByService<string>, logs: string) {
    const { cluster, prefix = '' } = options;
    this.cluster = { kafka: cluster.kafka, registry: cluster.registry, topicFor: (name) => prefix + name };
    this.databases = databases;
    this.#options = options;
    this.#logs = logs;
  }

  /** Provisions topics and schemas, starts every process, and waits until all are ready. */
  static async start(options: ShopOptions): Promise<Shop> {
    const urls = await Promise.all(
      SERVICES.map(async (service) => [service, await options.databaseFor(service)]),
    );
    const logs = options.logs ?? (await mkdtemp(join(tmpdir(), 'shop-logs-')));
    await mkdir(logs, { recursive: true });
    const shop = new Shop(options, Object.fromEntries(urls), logs);
    try {
      await shop.#start();
      return shop;
    } catch (error) {
      await shop.stop();
      throw error;
    }
  }

  process(name: string, instance = 0): ServiceProcess {
    const found = this.processes.filter((process) => process.name === name)[instance];
    if (!found) throw new Error(`The shop has no instance ${instance} of "${name}".`);
    return found;
  }

  /** Adds a process that gets the shop's settings and stops with it. The caller starts it. */
  add({
    name,
    command,
    port,
    env,
  }: Pick<ProcessOptions, 'name' | 'command' | 'port' | 'env'>): ServiceProcess {
    const { cluster, prefix = '', onCrash } = this.#options;
    const settings = { ...serviceEnvironment(cluster, prefix), ...env, ...this.#options.env };
    const logFile = join(this.#logs, `${name}-${port}.log`);
    const added = new ServiceProcess({ name, command, port, env: settings, logFile, onCrash });
    this.processes.push(added);
    return added;
  }

  async stop(): Promise<void> {
    await Promise.all(this.processes.map((process) => process.stop()));
    if (!this.#options.logs) await rm(this.#logs, { recursive: true, force: true });
  }

  async #start(): Promise<void> {
    const { ports, instances = 1, partitions, signal } = this.#options;
    await provision({ ...this.cluster, participants: [order, inventory, payment, points], partitions });
    signal?.throwIfAborted();
    // The gateway comes first, since payment is told its address.
    for (const name of SERVICES.toReversed()) {
      for (let instance = 0; instance < (name === 'gateway' ? 1 : instances); instance++) {
        const port = (instance === 0 && ports?.[name]) || (await sparePort());
        const GATEWAY_URL = name === 'payment' ? this.process('gateway').url : undefined;
        const env = { DATABASE_URL: this.databases[name], GATEWAY_URL };
        await this.add({ name, command: [scriptOf(name)], port, env }).spawn();
      }
    }
    await Promise.all(this.processes.map((process) => process.untilReady(signal)));
  }
}
