import { randomBytes } from 'node:crypto';
import { mkdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Cluster, provision } from '@quadrille/core';
import {
  kafkaAdmin,
  kafkaTransport,
  type PartitionOffsets,
  type Transport,
} from '@quadrille/core/internal/cluster';
import { Postgres } from '@quadrille/core/internal/database';
import { modelOf } from '@quadrille/core/internal/flows';
import { pino } from 'pino';
import { sparePort } from '../shop/ports.ts';
import { ServiceProcess, type Variables } from '../shop/service-process.ts';
import { scriptOf } from '../shop/services.ts';
import { serviceEnvironment } from '../shop/shop.ts';
import { Link } from './link.ts';
import { addressesOf, type Servers } from './servers.ts';
import { gatewaySettings, INSTANCES, SERVICE_SETTINGS } from './settings.ts';
import { type Lag, SlowStatements } from './slow-statements.ts';
import { declarationsOf, servicesOf, type System } from './system.ts';

/** It stands for the outside world, so no fault aims at it. */
export const GATEWAY = 'gateway';

export interface Instance {
  readonly service: string;
  readonly process: ServiceProcess;
  readonly links: { readonly kafka: Link; readonly postgres: Link };
  /** The delays that its statements meet. */
  readonly lags: Set<Lag>;
}

/** A system on topics and databases of its own, each instance reaching Kafka and Postgres through links of its own. */
export class Rig {
  readonly id = `drill_${randomBytes(4).toString('hex')}`;
  readonly prefix = `${this.id.replace('_', '-')}.`;
  readonly logs = join(tmpdir(), this.id);
  readonly processes: ServiceProcess[] = [];
  /** What each process that ended by itself left in its log. */
  readonly crashes: string[] = [];
  readonly system: System;
  readonly servers: Servers;
  /** These clients, and `query`, go round the links. */
  readonly transport: Transport;
  readonly admin: ReturnType<typeof kafkaAdmin>;
  readonly #cluster: Pick<Cluster, 'kafka' | 'registry'>;
  readonly #pools = new Map<string, Postgres>();
  readonly #instances: Instance[] = [];

  constructor(system: System, servers: Servers) {
    this.system = system;
    this.servers = servers;
    this.#cluster = addressesOf(servers);
    this.transport = kafkaTransport(this.#cluster.kafka, pino({ enabled: false }));
    this.admin = kafkaAdmin(this.#cluster.kafka, pino({ enabled: false }));
    for (const service of [...servicesOf(system), GATEWAY])
      this.#pools.set(service, new Postgres({ url: this.databaseUrl(service) }));
  }

  async start(seed: number, signal: AbortSignal): Promise<void> {
    await mkdir(this.logs, { recursive: true });
    for (const service of this.#pools.keys())
      await this.servers.stack.ensureDatabase(this.databaseOf(service));
    const { participants } = this.system;
    await provision({ ...this.#cluster, topicFor: (name) => this.prefix + name, participants });
    signal.throwIfAborted();
    const env = { ...gatewaySettings(seed), DATABASE_URL: this.databaseUrl(GATEWAY) };
    const gateway = await this.#launch(GATEWAY, [scriptOf(GATEWAY)], env);
    for (const service of servicesOf(this.system))
      for (let index = 0; index < INSTANCES; index++) await this.#add(service, index, gateway.url, seed);
    await Promise.all(this.processes.map((process) => process.untilReady(signal)));
  }

  instancesOf(service: string): Instance[] {
    return this.#instances.filter((instance) => instance.service === service);
  }

  instance(service: string, index: number): Instance {
    return this.instancesOf(service)[index] as Instance;
  }

  databaseOf(service: string): string {
    return `${this.id}_${service}`;
  }

  databaseUrl(service: string): string {
    return this.servers.stack.databaseUrl(this.databaseOf(service));
  }

  query<Row>(service: string, sql: string): Promise<Row[]> {
    return (this.#pools.get(service) as Postgres).query(sql);
  }

  /** Where a service's consumer group stands in each partition that it reads. */
  offsetsOf(service: string): Promise<PartitionOffsets[]> {
    const declaration = declarationsOf(this.system).find(({ name }) => name === service);
    const topics = [...new Set(declaration?.handlers.flatMap((handler) => modelOf(handler).consumes))].map(
      (event) => this.prefix + event,
    );
    return this.transport.offsets(topics, this.prefix + service);
  }

  /** Ends every process. Unless told to `keep` them, it removes its topics, databases and logs. */
  async close({ keep }: { readonly keep: boolean }): Promise<void> {
    await Promise.all(this.processes.map((process) => process.stop('SIGKILL')));
    for (const { links } of this.#instances) for (const link of Object.values(links)) link.close();
    await Promise.all([this.transport, ...this.#pools.values()].map((client) => client.close()));
    if (!keep) await this.#remove();
    await this.admin.close();
  }

  async #add(service: string, index: number, gatewayUrl: string, seed: number): Promise<void> {
    const { system } = this;
    const database = new URL(this.databaseUrl(service));
    const lags = new Set(system.lagOf ? [system.lagOf(seed, `${service} ${index}`)] : []);
    const longestLag: Lag = (sql) => Math.max(0, ...Array.from(lags, (lag) => lag(sql)));
    const links = {
      kafka: await Link.to(this.#cluster.kafka.brokers.map((broker) => +new URL(`kafka://${broker}`).port)),
      postgres: await Link.to([+database.port], () => new SlowStatements(longestLag)),
    };
    database.host = links.postgres.hosts;
    const process = await this.#launch(service, system.commandOf(service), {
      ...SERVICE_SETTINGS,
      ...system.environmentOf(index),
      DATABASE_URL: database.href,
      KAFKA_BROKERS: links.kafka.hosts,
      GATEWAY_URL: gatewayUrl,
    });
    this.#instances.push({ service, process, links, lags });
  }

  async #launch(name: string, command: string[], env: Variables): Promise<ServiceProcess> {
    const port = await sparePort();
    const process = new ServiceProcess({
      name,
      command,
      port,
      env: { ...serviceEnvironment(this.#cluster, this.prefix), ...env },
      logFile: join(this.logs, `${name}-${port}.log`),
      onCrash: ({ message }) => this.crashes.push(message),
    });
    this.processes.push(process);
    await process.spawn();
    return process;
  }

  async #remove(): Promise<void> {
    const { stack, replicated } = this.servers;
    await Promise.all([...this.#pools.keys()].map((service) => stack.dropDatabase(this.databaseOf(service))));
    // The three brokers go with all that they hold.
    const topics = replicated ? [] : await this.admin.listTopics();
    await this.admin.deleteTopics(topics.filter((topic) => topic.startsWith(this.prefix)));
    await rm(this.logs, { recursive: true, force: true });
  }
}
