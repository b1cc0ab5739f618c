import { inventory } from '@shop/inventory';
import { order } from '@shop/order';
import { payment } from '@shop/payment';
import { points } from '@shop/points';
import { auditShop } from '../../audit/audit.ts';
import { type NewOrder, ShopClient } from '../../shop/client.ts';
import { byService, scriptOf, type ServiceName } from '../../shop/services.ts';
import type { System } from '../system.ts';
import { planOrders, stockShop } from './order-plan.ts';

/** Of the orders that each instance takes. One outlasts an outage of Kafka, even on a slow machine; the other does not. */
const ORDER_DEADLINES = ['60s', '10s'];

export const shop: System<NewOrder> = {
  title: 'the shop',
  participants: [order, inventory, payment, points],
  origin: order.name,
  commandOf: (service) => [scriptOf(service as ServiceName)],
  environmentOf: (instance) => ({
    ORDER_DEADLINE: ORDER_DEADLINES[instance],
    RETRY_SCHEDULE: '200ms,500ms,1s,1s,1s,2s,2s,2s',
    GATEWAY_TIMEOUT: '1s',
    GATEWAY_SETTLE: '2s',
  }),
  planOrders,
  prepare: (rig, sagas) =>
    stockShop(new ShopClient((service) => rig.instance(service, 0).process.url), sagas),
  audit: (rig) =>
    auditShop(
      byService((service) => rig.databaseUrl(service)),
      { graceMs: 0 },
    ),
};
