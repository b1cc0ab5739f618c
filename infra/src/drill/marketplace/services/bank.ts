import type { Bank, BankCall } from '@examples/marketplace/bank';
import type { CardAuthorised } from '@examples/marketplace/events.generated';
import { Unavailable } from '@quadrille/core';
import { z } from 'zod';

const charge = z.object({
  reference: z.string(),
  amountCents: z.int(),
  status: z.enum(['charged', 'declined']),
});

function heldBy({ reference, amountCents, status }: z.infer<typeof charge>): CardAuthorised | 'declined' {
  return status === 'declined' ? status : { authorisation: reference, cents: amountCents };
}

/** The sandbox gateway as the marketplace's bank: a charge stands for an authorisation, and a refund for its release. */
export function gatewayBank(url: string): Bank {
  async function ask(path: string, { idempotencyKey, signal }: BankCall, body?: object): Promise<unknown> {
    const response = await fetch(`${url}${path}?idempotencyKey=${encodeURIComponent(idempotencyKey)}`, {
      method: body ? 'POST' : 'GET',
      headers: { 'content-type': 'application/json', 'idempotency-key': idempotencyKey },
      body: JSON.stringify(body),
      signal,
    }).catch((cause: unknown) => {
      throw new Unavailable('The bank did not answer.', { cause });
    });
    if (response.ok) return response.json();
    const answer = `The bank answered ${response.status}: ${await response.text()}`;
    throw response.status >= 500 ? new Unavailable(answer) : new Error(answer);
  }
  const settle =
    (path: string): Bank['capture'] =>
    async (call, { authorisation, cents }) => {
      await ask(path, call, { reference: authorisation, amountCents: cents });
    };

  return {
    async authorise(call, { customerId, cents }) {
      const body = { reference: call.sagaId, customerId, amountCents: cents, expiresAt: call.expiresAt };
      return heldBy(charge.parse(await ask('/charges', call, body)));
    },
    findAuthorisation: async (call) =>
      z
        .array(charge)
        .parse(await ask('/charges', call))
        .map(heldBy)[0],
    release: settle('/refunds'),
    capture: settle('/captures'),
    hasCaptured: async (call) => z.array(z.object({})).parse(await ask('/captures', call)).length > 0,
  };
}
