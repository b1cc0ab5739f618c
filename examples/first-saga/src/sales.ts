import { participant } from '@quadrille/core';
import {
  SeatHeld,
  SeatRefused,
  SeatReleased,
  WalletCharged,
  WalletDeclined,
  WalletRefunded,
} from './events.generated.ts';
import { ticketFlow } from './flow.ts';

export const sales = participant('sales', { migrations: new URL('../migrations/sales', import.meta.url) });

sales.step(ticketFlow, 'charge-wallet', {
  on: SeatHeld,
  succeeds: WalletCharged,
  refuses: WalletDeclined,

  async run({ tx, data: { customerId, priceCents }, succeed, refuse }) {
    const charge = 'update wallets set cents = cents - $2 where customer_id = $1 and cents >= $2';
    const { rowCount } = await tx.query(charge, [customerId, priceCents]);
    return rowCount ? succeed({ customerId, priceCents }) : refuse({ reason: 'The wallet has too little.' });
  },

  undo: {
    emits: WalletRefunded,
    async run({ tx, done }) {
      const refund = 'update wallets set cents = cents + $2 where customer_id = $1';
      await tx.query(refund, [done.customerId, done.priceCents]);
      return done;
    },
  },
});

export const ticketSale = sales.origin(ticketFlow, {
  complete: {
    on: WalletCharged,
    async run({ tx, sagaId }) {
      await tx.query(`update tickets set status = 'issued' where id = $1`, [sagaId]);
      return {};
    },
  },
  cancel: {
    on: [SeatRefused, SeatReleased],
    deadline: '2m',
    async run({ tx, sagaId, reason }) {
      await tx.query(`update tickets set status = 'cancelled' where id = $1`, [sagaId]);
      return { reason };
    },
  },
});
