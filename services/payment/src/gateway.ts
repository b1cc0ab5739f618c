import { type CallContext, Unavailable } from '@quadrille/core';
import { z } from 'zod';
import type { Payment } from './queries.ts';

type Request = Pick<CallContext<unknown>, 'sagaId' | 'idempotencyKey' | 'expiresAt' | 'signal'>;

const charge = z.object({ status: z.enum(['charged', 'declined']) });
type ChargeStatus = z.infer<typeof charge>['status'];

/** The card gateway. Each method throws unless it has a definite answer. */
export interface Gateway {
  charge(request: Request, due: Payment): Promise<ChargeStatus>;
  /** Undefined when the gateway says that it has no charge under the request's key. */
  find(request: Request): Promise<ChargeStatus | undefined>;
  refund(request: Request, paid: Payment): Promise<void>;
}

export function httpGateway(url: string, token?: string): Gateway {
  const base = url.replace(/\/+$/, '');

  async function ask(path: string, { idempotencyKey, signal }: Request, body?: object): Promise<unknown> {
    const response = await fetch(base + path, {
      method: body ? 'POST' : 'GET',
      headers: {
        'content-type': 'application/json',
        'idempotency-key': idempotencyKey,
        ...(token && { authorization: `Bearer ${token}` }),
      },
      body: JSON.stringify(body),
      signal,
    }).catch((cause: unknown) => {
      throw new Unavailable('The card gateway did not answer.', { cause });
    });
    if (response.ok) return response.json();
    const answer = `The card gateway answered ${response.status}: ${(await response.text()).slice(0, 300)}`;
    throw response.status >= 500 || response.status === 429 ? new Unavailable(answer) : new Error(answer);
  }

  return {
    async charge(request, { customerId, amountCents }) {
      const { sagaId: reference, expiresAt } = request;
      return charge.parse(await ask('/charges', request, { reference, customerId, amountCents, expiresAt }))
        .status;
    },
    // An empty list, not a 404, means "none": a wrong URL must never pass for a charge that was not made.
    async find(request) {
      const found = await ask(
        `/charges?idempotencyKey=${encodeURIComponent(request.idempotencyKey)}`,
        request,
      );
      return z.array(charge).parse(found)[0]?.status;
    },
    async refund(request, { amountCents }) {
      const refund = await ask('/refunds', request, { reference: request.sagaId, amountCents });
      z.object({ status: z.literal('refunded') }).parse(refund);
    },
  };
}
