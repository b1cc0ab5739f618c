import type { Sagas } from '@quadrille/core';
import type { App } from '@quadrille/core/host';
import { identifier } from '@shop/schemas/fields';
import { z } from 'zod';
import { readAccount, setSuspended } from './queries.ts';

const params = z.object({ customerId: identifier });
const suspension = z.strictObject({ suspended: z.boolean() });
const response = { 200: z.object({ points: z.int(), suspended: z.boolean() }) };

export function routes(app: App, sagas: Sagas): void {
  app.get(
    '/points/:customerId',
    { schema: { summary: 'Read a points account', params, response } },
    (request) => sagas.transaction((tx) => readAccount(tx, request.params.customerId)),
  );

  app.put(
    '/points/:customerId',
    {
      schema: {
        summary: 'Suspend an account, so that it refuses orders, or restore it',
        params,
        body: suspension,
        response,
      },
    },
    ({ params: { customerId }, body }) =>
      sagas.transaction((tx) => setSuspended(tx, customerId, body.suspended)),
  );
}
