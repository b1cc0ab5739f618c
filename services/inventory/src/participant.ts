import { type DataOf, participant } from '@quadrille/core';
import {
  InventoryDeducted,
  InventoryFailed,
  InventoryRestored,
  OrderCreated,
  orderFlow,
  PaymentFailed,
  PaymentRefunded,
} from '@shop/schemas';
import { freeze, release, ship } from './queries.ts';
import { freezeMany, releaseMany, shipMany } from './set-queries.ts';

export const inventory = participant('inventory', { migrations: new URL('../migrations', import.meta.url) });

export const deductStock = inventory.step(orderFlow, 'deduct-stock', {
  on: OrderCreated,
  succeeds: InventoryDeducted,
  refuses: InventoryFailed,

  async run({ tx, sagaId, data, succeed, refuse }) {
    const short = await freeze(tx, sagaId, data.items);
    return short === undefined ? succeed(data) : refuse(outOfStock(short));
  },
  async runMany({ tx, sagas, succeed, refuse }) {
    const shortages = await freezeMany(tx, sagas);
    return sagas.map(({ sagaId, data }) => {
      const short = shortages.get(sagaId);
      return short === undefined ? succeed(data) : refuse(outOfStock(short));
    });
  },

  undo: {
    on: [PaymentFailed, PaymentRefunded],
    emits: InventoryRestored,
    async run({ tx, sagaId, done }) {
      await release(tx, sagaId, done.items);
      return { items: done.items };
    },
    async runMany({ tx, sagas }) {
      await releaseMany(tx, sagas);
      return sagas.map(({ done }) => ({ items: done.items }));
    },
  },

  confirm: ({ tx, sagaId, done }) => ship(tx, sagaId, done.items),
  confirmMany: ({ tx, sagas }) => shipMany(tx, sagas),
});

function outOfStock(sku: string): DataOf<typeof InventoryFailed> {
  return { sku, reason: `${sku} is out of stock.` };
}
