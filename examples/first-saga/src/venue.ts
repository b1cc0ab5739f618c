import { participant } from '@quadrille/core';
import { SeatHeld, SeatRefused, SeatReleased, TicketRequested, WalletDeclined } from './events.generated.ts';
import { ticketFlow } from './flow.ts';

export const venue = participant('venue', { migrations: new URL('../migrations/venue', import.meta.url) });

venue.step(ticketFlow, 'hold-seat', {
  on: TicketRequested,
  succeeds: SeatHeld,
  refuses: SeatRefused,

  async run({ tx, sagaId, data, succeed, refuse }) {
    const hold = 'update seats set ticket_id = $1 where seat = $2 and ticket_id is null';
    const { rowCount } = await tx.query(hold, [sagaId, data.seat]);
    return rowCount ? succeed(data) : refuse({ reason: `Seat ${data.seat} is not free.` });
  },

  undo: {
    on: [WalletDeclined],
    emits: SeatReleased,
    async run({ tx, done }) {
      await tx.query('update seats set ticket_id = null where seat = $1', [done.seat]);
      return { seat: done.seat };
    },
  },
});
