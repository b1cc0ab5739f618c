import { all, flow, participant } from '@quadrille/core';
import type { Transaction, Updateable } from 'kysely';
import type { Tables } from './database.ts';
import * as events from './events.generated.ts';
import type { Suppliers } from './suppliers.ts';

const tripFlow = flow('trip', {
  version: 1,
  starts: events.TripRequested,
  completes: events.TripConfirmed,
  cancels: events.TripCancelled,
});

export const travel = participant<Suppliers, Transaction<Tables>>('travel');

const BOOKINGS = [
  ['flight', 'airline', events.FlightBooked, events.FlightRefused, events.FlightReleased],
  ['hotel', 'hotels', events.HotelBooked, events.HotelRefused, events.HotelReleased],
] as const;

// These two steps share a trigger, so they run in parallel.
for (const [what, supplier, booked, refused, released] of BOOKINGS) {
  const unavailable = { reason: `No ${what} is available.` };
  travel.step(tripFlow, `book-${what}`, {
    on: events.TripRequested,
    succeeds: booked,
    refuses: refused,
    effect: {
      async call({ deps, data, succeed, refuse, ...request }) {
        const answer = await deps[supplier].buy(request, data.destination);
        return answer === 'refused' ? refuse(unavailable) : succeed(answer);
      },
      async lookup({ deps, succeed, refuse, ...request }) {
        const answer = await deps[supplier].find(request);
        return answer && (answer === 'refused' ? refuse(unavailable) : succeed(answer));
      },
      reverse: ({ deps, done, ...request }) => deps[supplier].cancel(request, done.reference),
    },
    undo: { emits: released, run: ({ done }) => ({ reference: done.reference }) },
  });
}

export const approval = travel.step(tripFlow, 'approve', {
  on: all({ flight: events.FlightBooked, hotel: events.HotelBooked }),
  succeeds: events.ApprovalGranted,
  refuses: events.ApprovalDenied,
  async run({ tx, sagaId, data: { flight, hotel }, wait }) {
    const total = flight.priceCents + hotel.priceCents;
    await tx.insertInto('approvals').values({ trip_id: sagaId, total_cents: total }).execute();
    return wait();
  },
  timeout: { after: '2d', run: ({ refuse }) => refuse({ reason: 'Nobody approved the trip in time.' }) },
  abandon: ({ tx, sagaId }) => tx.deleteFrom('approvals').where('trip_id', '=', sagaId).execute(),
  undo: { emits: events.ApprovalWithdrawn, run: () => ({}) },
});

const DECLINED = { reason: 'The company card was declined.' };

travel.step(tripFlow, 'charge-card', {
  on: events.ApprovalGranted,
  succeeds: events.CardCharged,
  refuses: events.CardDeclined,
  effect: {
    timeout: '10s',
    settle: '30s',
    async call({ deps, data, succeed, refuse, ...request }) {
      const answer = await deps.bank.buy(request, data.totalCents);
      return answer === 'refused' ? refuse(DECLINED) : succeed(answer);
    },
    async lookup({ deps, succeed, refuse, ...request }) {
      const answer = await deps.bank.find(request);
      return answer && (answer === 'refused' ? refuse(DECLINED) : succeed(answer));
    },
    record: ({ tx, sagaId, done }) => updateTrip(tx, sagaId, { receipt: done.reference }),
    reverse: ({ deps, done, ...request }) => deps.bank.cancel(request, done.reference),
  },
  undo: {
    emits: events.CardRefunded,
    async run({ tx, sagaId, done }) {
      await updateTrip(tx, sagaId, { receipt: null });
      return { reference: done.reference };
    },
  },
});

export const booking = travel.origin(tripFlow, {
  complete: {
    on: events.CardCharged,
    async run({ tx, sagaId }) {
      await updateTrip(tx, sagaId, { status: 'confirmed' });
      return {};
    },
  },
  cancel: {
    on: [events.FlightRefused, events.HotelRefused, events.ApprovalDenied, events.CardDeclined],
    // Longer than the approval's timeout, which would otherwise never be reached.
    deadline: '3d',
    async run({ tx, sagaId, reason }) {
      await updateTrip(tx, sagaId, { status: 'cancelled', reason });
      return { reason };
    },
  },
});

function updateTrip(
  tx: Transaction<Tables>,
  id: string,
  changes: Updateable<Tables['trips']>,
): Promise<unknown> {
  return tx.updateTable('trips').set(changes).where('id', '=', id).execute();
}
