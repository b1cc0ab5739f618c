import { type Sandbox, sandbox } from '@quadrille/testing';
import { inventory } from '@shop/inventory';
import { order } from '@shop/order';
import { payment } from '@shop/payment';
import { points } from '@shop/points';
import type { NewOrder } from '../shop/client.ts';
import { sparePort } from '../shop/ports.ts';
import type { ServiceProcess, Variables } from '../shop/service-process.ts';
import { Shop } from '../shop/shop.ts';
import { startConsoleFor } from './process.ts';

/** A throwaway shop with a console, for the console's tests and its benchmark. */
export interface TrackedShop {
  readonly box: Sandbox;
  readonly shop: Shop;
  readonly console: ServiceProcess;
  readonly consoleDatabase: string;
  /** Makes every wallet charge throw, with this message and the order's id. */
  breakPayments(message: string): Promise<void>;
  mendPayments(): Promise<void>;
  close(): Promise<void>;
}

const orderOf = (customerId: string, sku = 'lamp'): NewOrder => ({
  customerId,
  items: [{ sku, quantity: 1 }],
});

/** An order for each way that a saga can go by itself. */
export const ORDERS = {
  completes: orderOf('customer-1'),
  outOfStock: orderOf('customer-1', 'sold-out'),
  declined: orderOf('customer-without-funds'),
  refunded: orderOf('customer-suspended'),
};

export async function trackedShop(env: Variables): Promise<TrackedShop> {
  const box = await sandbox([order, inventory, payment, points]);
  let shop: Shop | undefined;
  async function close(): Promise<void> {
    await shop?.stop();
    await box.close();
  }
  try {
    const databaseFor = (): Promise<string> => box.createDatabase();
    shop = await Shop.start({ cluster: box.cluster, prefix: box.prefix, databaseFor, env });
    const { client, databases } = shop;
    await client.addProduct('lamp', { priceCents: 2500, onHand: 100_000 });
    await client.addProduct('sold-out', { priceCents: 900, onHand: 0 });
    for (const { customerId } of [ORDERS.completes, ORDERS.refunded])
      await client.deposit(customerId, 100_000_000);
    await client.suspend(ORDERS.refunded.customerId);
    const consoleDatabase = await databaseFor();
    return {
      box,
      shop,
      console: await startConsoleFor(shop, consoleDatabase, await sparePort()),
      consoleDatabase,
      async breakPayments(message) {
        await box.query(
          databases.payment,
          `create or replace function fault() returns trigger language plpgsql as
           $$ begin raise exception '% (order %)', $message$${message}$message$, new.order_id; end $$`,
        );
        await box.query(
          databases.payment,
          'create trigger fault before insert on payment_ledger for each row execute function fault()',
        );
      },
      async mendPayments() {
        await box.query(databases.payment, 'drop trigger fault on payment_ledger');
      },
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}
