import { specify } from '@quadrille/testing';
import { inventory } from '@shop/inventory';
import { countStock, findStock } from '@shop/inventory/queries';
import { InventoryFailed, InventoryRestored, OrderCreated, PaymentFailed } from '@shop/schemas';
import { afterAll, expect, test } from 'vitest';

const spec = await specify(inventory);
afterAll(spec.close);

const items = [{ sku: 'pen', quantity: 2 }];
const order = { customerId: 'customer-1', items, totalCents: 500, payment: 'wallet' } as const;

test('a declined payment frees the stock', () =>
  spec
    .givenTransaction(({ tx }) => countStock(tx, 'pen', 5))
    .given(OrderCreated, order)
    .when(PaymentFailed, { reason: 'Declined.' })
    .thenEmits(InventoryRestored, { items }, async ({ tx }) => {
      expect(await findStock(tx, 'pen')).toEqual({ onHand: 5, frozen: 0, available: 5 });
    }));

test('an order for more than there is is refused', () =>
  spec
    .givenTransaction(({ tx }) => countStock(tx, 'pen', 1))
    .when(OrderCreated, order)
    .thenEmits(InventoryFailed, { sku: 'pen', reason: 'pen is out of stock.' }));
