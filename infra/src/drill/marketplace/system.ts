import { fileURLToPath } from 'node:url';
import type { CheckoutStarted } from '@examples/marketplace/events.generated';
import { orders } from '@examples/marketplace/orders';
import { payments } from '@examples/marketplace/payments';
import { warehouse } from '@examples/marketplace/warehouse';
import type { System } from '../system.ts';
import { auditCheckouts } from './audit.ts';
import { IN_STOCK, planCheckouts, PRODUCTS, SELLERS } from './plan.ts';
import { readRecords } from './records.ts';

const MAIN = fileURLToPath(new URL('../../../dist/drill/marketplace/services/main.js', import.meta.url));
const STOCK = `insert into stock select 'seller-' || seller, 'sku-' || sku, ${IN_STOCK}
  from generate_series(1, ${SELLERS}) seller, generate_series(1, ${PRODUCTS}) sku`;

export const marketplace: System<CheckoutStarted> = {
  title: 'the marketplace',
  participants: [orders, warehouse, payments],
  origin: orders.name,
  commandOf: (service) => [MAIN, service],
  environmentOf: () => ({ RETRY_SCHEDULE: Array<string>(30).fill('500ms').join() }),
  planOrders: planCheckouts,
  async prepare(rig) {
    await rig.query(warehouse.name, STOCK);
    // An order's id is its key.
    await rig.query(
      orders.name,
      'alter table orders add idempotency_key text generated always as (id) stored',
    );
  },
  audit: async (rig, plan, published) => auditCheckouts(plan, await readRecords(rig, published)),
};
