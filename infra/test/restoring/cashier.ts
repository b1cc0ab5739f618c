import { participant } from '@quadrille/core';
import { Charged, Declined, migrations, Opened, Refunded, saleFlow, write } from './flow.ts';

export interface Bank {
  /** The saga of each charge that stands, by its idempotency key. */
  readonly charges: Map<string, string>;
  /** Whether the sale may be charged. */
  readonly vet: (sagaId: string) => boolean;
}

export const cashier = participant<Bank>('cashier', { migrations });

cashier.step(saleFlow, 'charge', {
  on: Opened,
  succeeds: Charged,
  refuses: Declined,
  run: ({ deps, sagaId, data, call, refuse }) => (deps.vet(sagaId) ? call() : refuse(data)),
  effect: {
    async call({ deps, sagaId, idempotencyKey, data, succeed }) {
      deps.charges.set(idempotencyKey, sagaId);
      return succeed(data);
    },
    async reverse({ deps, sagaId }) {
      for (const [key, charged] of deps.charges) if (charged === sagaId) deps.charges.delete(key);
    },
    record: ({ tx, sagaId }) => write(tx, sagaId, 'charged'),
  },
  undo: { emits: Refunded, run: ({ tx, sagaId }) => write(tx, sagaId, 'refunded') },
});
