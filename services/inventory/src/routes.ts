import type { Sagas } from '@quadrille/core';
import { type App, Problem } from '@quadrille/core/host';
import { amount, identifier } from '@shop/schemas/fields';
import { z } from 'zod';
import { countStock, findStock } from './queries.ts';

const params = z.object({ sku: identifier });
const response = { 200: z.object({ onHand: z.int(), frozen: z.int(), available: z.int() }) };

export function routes(app: App, sagas: Sagas): void {
  app.put(
    '/stock/:sku',
    {
      schema: {
        summary: 'Set how many units are on hand',
        params,
        body: z.strictObject({ onHand: amount }),
        response,
      },
    },
    async ({ params: { sku }, body: { onHand } }) => {
      const stock = await sagas.transaction((tx) => countStock(tx, sku, onHand));
      if (stock) return stock;
      throw new Problem(409, 'onHand is less than what is frozen for open orders. Try again once they end.', {
        field: 'onHand',
      });
    },
  );

  app.get(
    '/stock/:sku',
    { schema: { summary: "Read a product's stock", params, response } },
    async (request) => {
      const stock = await sagas.transaction((tx) => findStock(tx, request.params.sku));
      if (stock) return stock;
      throw new Problem(404, 'No stock has been counted for this SKU.', { field: 'sku' });
    },
  );
}
