import type { Sagas } from '@quadrille/core';
import { type App, Problem } from '@quadrille/core/host';
import { amount, idempotencyKey, identifier } from '@shop/schemas/fields';
import { z } from 'zod';
import { claimKey, deposit, readBalance } from './queries.ts';

const params = z.object({ customerId: identifier });
const headers = z.object({ 'idempotency-key': idempotencyKey });
const body = z.strictObject({ amountCents: amount.min(1) });
const response = { 200: z.object({ balanceCents: z.int() }) };

export function routes(app: App, sagas: Sagas): void {
  app.post(
    '/wallets/:customerId/deposits',
    { schema: { summary: 'Pay money into a wallet', params, headers, body, response } },
    (request) =>
      sagas.transaction(async (tx) => {
        const key = request.headers['idempotency-key'];
        const wanted = { ...request.params, ...request.body };
        const claim = key === undefined ? 'new' : await claimKey(tx, key, wanted);
        if (claim === 'different') {
          throw new Problem(422, 'This Idempotency-Key was used for a different deposit. Send a new key.', {
            field: 'idempotency-key',
          });
        }
        if (claim === 'new' && !(await deposit(tx, wanted))) {
          throw new Problem(422, 'amountCents is more than this wallet can still take.', {
            field: 'amountCents',
          });
        }
        return { balanceCents: await readBalance(tx, wanted.customerId) };
      }),
  );

  app.get(
    '/wallets/:customerId',
    { schema: { summary: "Read a wallet's balance", params, response } },
    async (request) => ({
      balanceCents: await sagas.transaction((tx) => readBalance(tx, request.params.customerId)),
    }),
  );
}
