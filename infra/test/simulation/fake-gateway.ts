import type { payment } from '@shop/payment';

type Gateway = NonNullable<Parameters<typeof payment.start>[0]['deps']>['gateway'];

/** Honours idempotency keys, as the real one does. The simulation makes the timeouts. */
export function fakeGateway(declines: (customerId: string) => boolean) {
  const charges = new Map<string, 'charged' | 'declined'>();
  const movements = new Map<string, number>();
  const gateway: Gateway = {
    async charge({ idempotencyKey }, { customerId, amountCents }) {
      const status = declines(customerId) ? 'declined' : 'charged';
      charges.set(idempotencyKey, status);
      if (status === 'charged') movements.set(idempotencyKey, amountCents);
      return status;
    },
    find: async ({ idempotencyKey }) => charges.get(idempotencyKey),
    refund: async ({ idempotencyKey }, { amountCents }) => void movements.set(idempotencyKey, -amountCents),
  };
  return { gateway, takings: () => [...movements.values()].reduce((sum, cents) => sum + cents, 0) };
}
