import { randomBytes } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  consumedBy,
  type KafkaAdmin,
  kafkaAdmin,
  kafkaTransport,
  type PartitionOffsets,
  Postgres,
  type Transport,
} from '@quadrille/core/internal';
import type { Stack } from '@quadrille/testing';
import { pino } from 'pino';
import { sparePort } from '../shop/ports.ts';
import type { ServiceProcess } from '../shop/service-process.ts';
import { type ByService, byService, scriptOf, type ServiceName, SERVICES } from '../shop/services.ts';
import { Shop } from '../shop/shop.ts';
import { Link } from './link.ts';
import {
  declarationFor,
  environmentFor,
  INSTANCES,
  type Member,
  MEMBERS,
  ORDER_DEADLINES,
} from './settings.ts';

export interface Instance {
  readonly service: Member;
  readonly process: ServiceProcess;
  readonly links: { readonly kafka: Link; readonly postgres: Link };
}

/** The shop on topics and databases of its own, each instance reaching Kafka and Postgres through links of its own. */
export class Rig {
  readonly id = `drill_${randomBytes(4).toString('hex')}`;
  readonly prefix = `${this.id.replace('_', '-')}.`;
  readonly logs = join(tmpdir(), this.id);
  /** What each process that ended by itself left in its log. */
  readonly crashes: string[] = [];
  readonly stack: Stack;
  /** These, and the two clients, go round the links. */
  readonly databases: ByService<string>;
  readonly transport: Transport;
  readonly admin: KafkaAdmin;
  readonly #pools: ByService<Postgres>;
  readonly #instances: Instance[] = [];
  #shop: Shop | undefined;

  constructor(stack: Stack) {
    this.stack = stack;
    this.databases = byService((service) => stack.databaseUrl(this.#databaseOf(service)));
    this.transport = kafkaTransport(stack.kafka, pino({ enabled: false }));
    this.admin = kafkaAdmin(stack.kafka, pino({ enabled: false }));
    this.#pools = byService((service) => new Postgres({ url: this.databases[service] }));
  }

  async start(seed: number, signal: AbortSignal): Promise<Shop> {
    const shop = (this.#shop = await Shop.start({
      cluster: this.stack,
      prefix: this.prefix,
      databaseFor: (service) => this.stack.ensureDatabase(this.#databaseOf(service)),
      instances: 0,
      env: environmentFor(seed),
      logs: this.logs,
      onCrash: ({ message }) => this.crashes.push(message),
      signal,
    }));
    for (const service of MEMBERS) for (let n = 0; n < INSTANCES; n++) await this.#add(shop, service);
    await Promise.all(shop.processes.map((process) => process.untilReady(signal)));
    return shop;
  }

  instancesOf(service: Member): Instance[] {
    return this.#instances.filter((instance) => instance.service === service);
  }

  query<Row>(service: ServiceName, sql: string): Promise<Row[]> {
    return this.#pools[service].query(sql);
  }

  /** Where a service's consumer group stands in each partition that it reads. */
  offsetsOf(service: Member): Promise<PartitionOffsets[]> {
    const events = new Set(declarationFor(service).handlers.flatMap(consumedBy));
    const topics = [...events].map((event) => this.prefix + event);
    return this.transport.offsets(topics, this.prefix + service);
  }

  /** Ends every process. Unless told to `keep` them, it removes its topics, databases and logs. */
  async close({ keep }: { readonly keep: boolean }): Promise<void> {
    await Promise.all(this.#shop?.processes.map((process) => process.stop('SIGKILL')) ?? []);
    for (const { links } of this.#instances) for (const link of Object.values(links)) link.close();
    await Promise.all([this.transport.close(), ...Object.values(this.#pools).map((pool) => pool.close())]);
    if (!keep) await this.#remove();
    await this.admin.close();
  }

  async #add(shop: Shop, service: Member): Promise<void> {
    const database = new URL(this.databases[service]);
    const broker = new URL(`kafka://${this.stack.kafka.brokers[0]}`);
    const links = { kafka: await Link.to(+broker.port), postgres: await Link.to(+database.port) };
    database.host = links.postgres.host;
    const env = {
      DATABASE_URL: database.href,
      KAFKA_BROKERS: links.kafka.host,
      ORDER_DEADLINE: ORDER_DEADLINES[this.instancesOf(service).length],
      GATEWAY_URL: shop.process('gateway').url,
    };
    const process = shop.add({ name: service, command: [scriptOf(service)], port: await sparePort(), env });
    this.#instances.push({ service, process, links });
    await process.spawn();
  }

  async #remove(): Promise<void> {
    await Promise.all(SERVICES.map((service) => this.stack.dropDatabase(this.#databaseOf(service))));
    const topics = await this.admin.listTopics();
    await this.admin.deleteTopics(topics.filter((topic) => topic.startsWith(this.prefix)));
    await rm(this.logs, { recursive: true, force: true });
  }

  #databaseOf(service: ServiceName): string {
    return `${this.id}_${service}`;
  }
}
