import { participant } from '@quadrille/core';
import {
  InventoryDeducted,
  InventoryFailed,
  InventoryRestored,
  OrderCreated,
  orderFlow,
  PaymentFailed,
  PaymentRefunded,
} from '@shop/schemas';
import { lockStock, saveStock } from './queries.ts';
import { freeze, release, ship, skusOf } from './rules.ts';

export const inventory = participant('inventory', { migrations: new URL('../migrations', import.meta.url) });

export const deductStock = inventory.step(orderFlow, 'deduct-stock', {
  on: OrderCreated,
  succeeds: InventoryDeducted,
  refuses: InventoryFailed,

  keys: ({ data }) => skusOf(data),
  load: ({ tx, keys }) => lockStock(tx, keys),
  decide({ data, rows, succeed, refuse }) {
    const sku = freeze(rows, data);
    return sku === undefined ? succeed(data) : refuse({ sku, reason: `${sku} is out of stock.` });
  },
  save: ({ tx, changed, succeeded }) => saveStock(tx, changed, 'freeze', succeeded),

  undo: {
    on: [PaymentFailed, PaymentRefunded],
    emits: InventoryRestored,
    keys: ({ done }) => skusOf(done),
    load: ({ tx, keys }) => lockStock(tx, keys),
    decide({ done, rows }) {
      release(rows, done);
      return { items: done.items };
    },
    save: ({ tx, changed, sagas }) => saveStock(tx, changed, 'release', sagas),
  },

  confirm: {
    keys: ({ done }) => skusOf(done),
    load: ({ tx, keys }) => lockStock(tx, keys),
    decide: ({ done, rows }) => ship(rows, done),
    save: ({ tx, changed, sagas }) => saveStock(tx, changed, 'ship', sagas),
  },
});
