import { randomBytes } from 'node:crypto';
import type { Transaction } from '@quadrille/core';
import { migrateDatabase } from '@quadrille/core/internal/database';
import { definitionOf } from '@quadrille/core/internal/flows';
import type { Stack } from '@quadrille/testing';
import { inventory } from '@shop/inventory';
import { order } from '@shop/order';
import { payment } from '@shop/payment';
import { points } from '@shop/points';
import pg from 'pg';
import { auditShop } from '../audit/audit.ts';
import { describeAudit, passes } from '../audit/report.ts';
import { ShopError } from '../shop/service-process.ts';
import { byService, type ByService, type ServiceName, SERVICES } from '../shop/services.ts';
import type { Detour } from './distance.ts';
import { CUSTOMERS, DECLINED_ONE_IN, PRICE_CENTS, SKUS } from './workload.ts';

const PLENTY = 1e12;

const OPENING = {
  order: `insert into products select 'sku-' || n, ${PRICE_CENTS} from generate_series(0, ${SKUS - 1}) n`,
  inventory: `insert into stock (sku, on_hand) select 'sku-' || n, ${PLENTY} from generate_series(0, ${SKUS - 1}) n;
    insert into stock_ledger (kind, sku, quantity) select 'count', sku, on_hand from stock`,
  payment: `insert into wallets select 'customer-' || n, ${PLENTY}, ${PLENTY} from generate_series(0, ${CUSTOMERS - 1}) n
      where n % ${DECLINED_ONE_IN} <> 0;
    insert into payment_ledger (kind, method, customer_id, amount_cents)
      select 'deposit', 'wallet', customer_id, balance_cents from wallets`,
  points: `insert into accounts (customer_id) select 'customer-' || n from generate_series(0, ${CUSTOMERS - 1}) n`,
};

/**
 * `statement` sends each step as one prepared statement that commits by itself, which is as fast as
 * a transaction for each step can be. `block` wraps it in BEGIN and COMMIT, as most code would.
 */
export type Style = 'statement' | 'block';

/** One set of the shop's databases, stocked for the workload. */
export class Books {
  readonly urls: ByService<string>;
  readonly pools: ByService<pg.Pool>;
  readonly #stack: Stack;
  readonly #id: string;
  readonly #statementNames = new Map<string, string>();

  private constructor(stack: Stack, id: string, poolSize: number, detour: Detour) {
    this.#stack = stack;
    this.#id = id;
    this.urls = byService((service) => stack.databaseUrl(`${id}_${service}`));
    // Or direct would begin each round by connecting and preparing afresh.
    const kept = { max: poolSize, idleTimeoutMillis: 0 };
    this.pools = byService((service) =>
      new pg.Pool({ connectionString: detour(this.urls[service]), ...kept }).on('error', () => {}),
    );
  }

  /** Makes a set, lets `use` work on it, and drops it. */
  static async with<Result>(
    stack: Stack,
    { poolSize, detour }: { readonly poolSize: number; readonly detour?: Detour },
    use: (books: Books) => Promise<Result>,
  ): Promise<Result> {
    const books = await Books.create(stack, `bench_${randomBytes(4).toString('hex')}`, poolSize, detour);
    try {
      return await use(books);
    } finally {
      await books.drop();
    }
  }

  static async create(stack: Stack, id: string, poolSize: number, detour: Detour = String): Promise<Books> {
    const books = new Books(stack, id, poolSize, detour);
    await books.#stack.ensureDatabase(`${id}_gateway`);
    for (const [service, participant] of [
      ['order', order],
      ['inventory', inventory],
      ['payment', payment],
      ['points', points],
    ] as const) {
      const url = await stack.ensureDatabase(`${id}_${service}`);
      await migrateDatabase(definitionOf(participant), url);
      const client = await books.pools[service].connect();
      // The usual setting for SSDs. Without it a prepared plan reads all of `stock` to find one row.
      await client.query(
        `alter database ${id}_${service} set random_page_cost = 1.1; ${OPENING[service]}; analyze`,
      );
      client.release(true);
    }
    return books;
  }

  async count(service: ServiceName, rows: string, parameters?: unknown[]): Promise<number> {
    const result = await this.pools[service].query<{ count: number }>(
      `select count(*)::int from ${rows}`,
      parameters,
    );
    return result.rows[0]?.count ?? 0;
  }

  /** Or plans that were made while the tables were empty would scan them whole. */
  async analyze(): Promise<void> {
    for (const service of SERVICES) await this.pools[service].query('analyze');
  }

  /** Runs `work` with prepared statements. */
  async transaction<Result>(
    service: ServiceName,
    style: Style,
    work: (tx: Transaction) => Promise<Result>,
  ): Promise<Result> {
    const client = await this.pools[service].connect();
    let failed = true;
    try {
      if (style === 'block') await client.query('begin');
      const result = await work({
        query: (text, values) => client.query({ name: this.#nameOf(text), text, values }),
      });
      if (style === 'block') await client.query('commit');
      failed = false;
      return result;
    } finally {
      client.release(failed);
    }
  }

  /** Where no gateway has run, which the audit tells by its having no database. */
  async dropGateway(): Promise<void> {
    await this.#stack.dropDatabase(`${this.#id}_gateway`);
  }

  /** Throws unless the books balance, and show this many ended orders. */
  async audit(sagas: number): Promise<void> {
    const audit = await auditShop(this.urls, { waitMs: 30_000 });
    if (!passes(audit) || audit.completed + audit.cancelled !== sagas)
      throw new ShopError(`The audit failed after ${sagas} sagas.\n${describeAudit(audit)}`);
  }

  async drop(): Promise<void> {
    for (const service of SERVICES) {
      await this.pools[service].end();
      await this.#stack.dropDatabase(`${this.#id}_${service}`);
    }
  }

  #nameOf(sql: string): string | undefined {
    if (!this.#statementNames.has(sql)) this.#statementNames.set(sql, `bench_${this.#statementNames.size}`);
    return this.#statementNames.get(sql);
  }
}
