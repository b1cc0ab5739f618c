import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { provision } from '@quadrille/core';
import { kafkaAdmin } from '@quadrille/core/internal/cluster';
import type { Stack } from '@quadrille/testing';
import { pino } from 'pino';
import { type ServiceProcess, ShopError } from '../shop/service-process.ts';
import { Shop } from '../shop/shop.ts';
import { Books } from './books.ts';
import type { Detour } from './distance.ts';
import { storeHistory } from './history.ts';
import { closedLoop, post } from './load.ts';
import { ask, cpuUsed, peakRssMb, requireNoFailures } from './probe.ts';
import { orderAt, SKUS } from './workload.ts';

const AGENT = new URL('agent.js', import.meta.url).href;
const HTTP_CONNECTIONS = 128;
const DRAIN_TIMEOUT_MS = 900_000;

export interface RigOptions {
  readonly groupCommit: boolean;
  /** The module in `shops/` whose handlers run in place of the shop's own. */
  readonly handlers?: 'plain' | 'orchestrated';
  /** Between the services and their databases. */
  readonly detour?: Detour;
  readonly instances?: number;
  readonly skus?: number;
  /** Finished sagas to store first. */
  readonly history?: number;
}

export interface Throughput {
  readonly sagasPerSecond: number;
  /** Milliseconds for each saga, by process. */
  readonly cpuMs: Record<string, number>;
}

/** The shop as real processes, on topics and databases of its own, and the ways to load it. */
export class Rig {
  readonly #stack: Stack;
  readonly #options: RigOptions;
  readonly #prefix: string;
  readonly #books: Books;
  readonly #signal: AbortSignal;
  #shop: Shop | undefined;
  #placed = 0;

  private constructor(stack: Stack, options: RigOptions, prefix: string, books: Books, signal: AbortSignal) {
    this.#stack = stack;
    this.#options = options;
    this.#prefix = prefix;
    this.#books = books;
    this.#signal = signal;
  }

  /** Starts a shop, lets `use` measure it, audits it and removes it. */
  static async with<Result>(
    stack: Stack,
    options: RigOptions,
    signal: AbortSignal,
    use: (rig: Rig) => Promise<Result>,
  ): Promise<Result> {
    const id = `bench_${randomBytes(4).toString('hex')}`;
    const rig = new Rig(stack, options, `${id.replace('_', '-')}.`, await Books.create(stack, id, 2), signal);
    try {
      await rig.#start();
      const result = await use(rig);
      await rig.#audit();
      return result;
    } finally {
      await rig.#remove();
    }
  }

  /** Keeps the shop full for this long. The clock stops when the last saga's last confirm has committed. */
  async saturate(seconds: number, via: 'process' | 'http' = 'process'): Promise<Throughput> {
    await this.#books.analyze();
    const window = this.#options.groupCommit ? Math.min(3000, seconds * 1000) : 200;
    const [first, before, began] = [this.#placed, await cpuUsed(this.services()), performance.now()];
    const since = await this.#lastId();
    while (performance.now() - began < seconds * 1000) {
      const room = window - (await this.#running());
      if (room < window / 6) await sleep(25, undefined, { signal: this.#signal });
      else await (via === 'http' ? this.#post(Math.min(room, 1000)) : this.place(Math.min(room, 1000)));
    }
    await this.drain(since);
    const [sagas, elapsed, after] = [
      this.#placed - first,
      performance.now() - began,
      await cpuUsed(this.services()),
    ];
    const cpuMs = Object.entries(after).map(
      ([name, used]) => [name, (used - (before[name] ?? 0)) / sagas] as const,
    );
    return { sagasPerSecond: (sagas * 1000) / elapsed, cpuMs: Object.fromEntries(cpuMs) };
  }

  /** Milliseconds from begin to ending. */
  time(count: number, perSecond: number): Promise<number[]> {
    return ask(this.services('order')[0], { do: 'time', perSecond, ...this.#take(count) });
  }

  async place(count: number): Promise<void> {
    const orders = this.services('order');
    const share = Math.ceil(count / orders.length);
    const atOnce = this.#options.groupCommit ? share : 8;
    await Promise.all(orders.map((order) => ask(order, { do: 'place', atOnce, ...this.#take(share) })));
  }

  /** Waits until every saga after this id has ended, and every step is confirmed or undone. */
  async drain(since = '', pollMs = 25): Promise<void> {
    const giveUpAt = Date.now() + DRAIN_TIMEOUT_MS;
    const untilNone = async (left: () => Promise<number>): Promise<void> => {
      while ((await left()) > 0) {
        if (Date.now() > giveUpAt) throw new ShopError('The sagas did not finish.');
        await sleep(pollMs, undefined, { signal: this.#signal });
      }
    };
    await untilNone(() => this.#running());
    for (const service of ['inventory', 'payment', 'points'] as const) {
      await untilNone(() =>
        this.#books.count(service, `quadrille.states where saga_id > $1 and status = 'done'`, [since]),
      );
    }
  }

  async ordersByStatus(): Promise<{ completed: number; cancelled: number }> {
    const count = (status: string): Promise<number> =>
      this.#books.count('order', 'orders where status = $1', [status]);
    return { completed: await count('completed'), cancelled: await count('cancelled') };
  }

  /** Of its topics and groups. */
  get prefix(): string {
    return this.#prefix;
  }

  peakRssMb(): Promise<number> {
    return peakRssMb(this.services());
  }

  services(name?: string): ServiceProcess[] {
    return (this.#shop?.processes ?? []).filter((each) =>
      name ? each.name === name : each.name !== 'gateway',
    );
  }

  async #start(): Promise<void> {
    const { groupCommit, handlers, instances, history, detour = String } = this.#options;
    if (history) await storeHistory(this.#books, history);
    if (handlers === 'orchestrated') await this.#provisionPlan();
    this.#shop = await Shop.start({
      cluster: this.#stack,
      prefix: this.#prefix,
      databaseFor: async (service) => detour(this.#books.urls[service]),
      instances,
      signal: this.#signal,
      env: {
        NODE_OPTIONS: `${process.env.NODE_OPTIONS ?? ''} --import ${AGENT}`,
        GROUP_COMMIT: String(groupCommit),
        BENCH_HANDLERS: handlers ?? '',
        ORDER_DEADLINE: '1h',
      },
    });
  }

  async #provisionPlan(): Promise<void> {
    const { kafka, registry } = this.#stack;
    const participants = Object.values(await import('./shops/orchestrated.ts'));
    await provision({ kafka, registry, topicFor: (name) => this.#prefix + name, participants });
  }

  async #audit(): Promise<void> {
    await this.#books.audit(this.#placed + (this.#options.history ?? 0));
    await requireNoFailures(this.services());
  }

  async #remove(): Promise<void> {
    await this.#shop?.stop();
    const admin = kafkaAdmin(this.#stack.kafka, pino({ level: 'silent' }));
    await admin.deleteTopics((await admin.listTopics()).filter((topic) => topic.startsWith(this.#prefix)));
    await Promise.all([admin.close(), this.#books.drop()]);
  }

  #take(count: number): { first: number; count: number; skus: number } {
    this.#signal.throwIfAborted();
    this.#placed += count;
    return { first: this.#placed - count, count, skus: this.#options.skus ?? SKUS };
  }

  #running(): Promise<number> {
    return this.#books.count('order', 'quadrille.states where deadline is not null');
  }

  async #lastId(): Promise<string> {
    return (
      (await this.#books.pools.order.query<{ id: string | null }>('select max(id) as id from orders')).rows[0]
        ?.id ?? ''
    );
  }

  #post(orders: number): Promise<unknown> {
    const { first, count, skus } = this.#take(orders);
    const url = `${this.services('order')[0]?.url}/orders`;
    return closedLoop(
      HTTP_CONNECTIONS,
      (made) => made < count,
      (index) => post(url, orderAt(first + index, skus)),
    );
  }
}
