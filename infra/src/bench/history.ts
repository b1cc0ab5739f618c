import type { Books } from './books.ts';
import { CUSTOMERS, DECLINED_ONE_IN, PRICE_CENTS, SKUS } from './workload.ts';

const POINTS = Math.floor(PRICE_CENTS / 100);

/** Stores completed sagas as the services would have left them, so that the audit accepts them. */
export async function storeHistory({ pools }: Books, sagas: number): Promise<void> {
  // Ids are time-ordered, so these sort before every new one.
  const past = `create temporary view past as
    select '01000000-0000-7000-8000-' || lpad(to_hex(n), 12, '0') as id, 'sku-' || n % ${SKUS} as sku,
      'customer-' || (n % (${CUSTOMERS} / ${DECLINED_ONE_IN}) * ${DECLINED_ONE_IN} + 1) as customer
    from generate_series(1, ${sagas}) n`;
  const states = (participant: string, handler: string, status: string): string =>
    `insert into quadrille.states (saga_id, participant, handler, status, flow_version, saga_start)
     select id, '${participant}', '${handler}', '${status}', 1, now() from past`;
  const each = (key: string): string => `(select ${key}, count(*) from past group by 1) as sold`;
  const scripts = {
    order: `${states('order', 'order', 'completed')};
      insert into orders (id, customer_id, items, total_cents, payment, status, ended_at)
      select id, customer, jsonb_build_array(jsonb_build_object('sku', sku, 'quantity', 1)), ${PRICE_CENTS}, 'wallet', 'completed', now() from past`,
    inventory: `${states('inventory', 'deduct-stock', 'confirmed')};
      insert into stock_ledger (kind, order_id, sku, quantity) select kind, id, sku, 1 from past, unnest(array['freeze', 'ship']) kind;
      update stock set on_hand = on_hand - count from ${each('sku')} where stock.sku = sold.sku`,
    payment: `${states('payment', 'charge-payment', 'confirmed')};
      insert into payment_ledger (kind, method, order_id, customer_id, amount_cents) select 'charge', 'wallet', id, customer, ${PRICE_CENTS} from past;
      update wallets set balance_cents = balance_cents - count * ${PRICE_CENTS} from ${each('customer')} where customer_id = customer`,
    points: `${states('points', 'award-points', 'confirmed')};
      insert into points_ledger (kind, order_id, customer_id, points) select 'award', id, customer, ${POINTS} from past;
      update accounts set points = points + count * ${POINTS} from ${each('customer')} where customer_id = customer`,
  };
  await Promise.all(
    (['order', 'inventory', 'payment', 'points'] as const).map(async (service) => {
      await pools[service].query(`${past}; ${scripts[service]}`);
      await pools[service].query('vacuum analyze');
    }),
  );
  await pools.order.query('checkpoint');
}
