import { migrateDatabase } from '@quadrille/core/internal/database';
import { definitionOf } from '@quadrille/core/internal/flows';
import type { Stack } from '@quadrille/testing';
import { inventory } from '@shop/inventory';
import { order } from '@shop/order';
import { payment } from '@shop/payment';
import { points } from '@shop/points';
import pg from 'pg';
import { byService, type ByService, type ServiceName, SERVICES } from '../shop/services.ts';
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

/** One set of the shop's databases, stocked for the workload. */
export class Books {
  readonly urls: ByService<string>;
  readonly pools: ByService<pg.Pool>;
  readonly #stack: Stack;
  readonly #id: string;

  private constructor(stack: Stack, id: string, poolSize: number) {
    this.#stack = stack;
    this.#id = id;
    this.urls = byService((service) => stack.databaseUrl(`${id}_${service}`));
    this.pools = byService((service) =>
      new pg.Pool({ connectionString: this.urls[service], max: poolSize }).on('error', () => {}),
    );
  }

  static async create(stack: Stack, id: string, poolSize: number): Promise<Books> {
    const books = new Books(stack, id, poolSize);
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

  async drop(): Promise<void> {
    for (const service of SERVICES) {
      await this.pools[service].end();
      await this.#stack.dropDatabase(`${this.#id}_${service}`);
    }
  }
}
