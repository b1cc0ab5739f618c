// Written by `quadrille generate` from the .avsc files. Edit those, and run it again.

import { event } from '@quadrille/core';

/** A manager said no, or nobody answered in time. */
export type ApprovalDenied = {
  readonly reason: string;
};

/** A manager agreed to the price. */
export type ApprovalGranted = {
  readonly totalCents: number;
};

/** An approved trip was cancelled. */
export type ApprovalWithdrawn = { readonly [field: string]: never };

/** The company card was charged. */
export type CardCharged = {
  readonly reference: string;
  readonly priceCents: number;
};

/** The company card was declined. */
export type CardDeclined = {
  readonly reason: string;
};

/** The charge was paid back. */
export type CardRefunded = {
  readonly reference: string;
};

/** The airline holds a seat. */
export type FlightBooked = {
  readonly reference: string;
  readonly priceCents: number;
};

/** The airline has no seat. */
export type FlightRefused = {
  readonly reason: string;
};

/** The airline took the seat back. */
export type FlightReleased = {
  readonly reference: string;
};

/** The hotel holds a room. */
export type HotelBooked = {
  readonly reference: string;
  readonly priceCents: number;
};

/** The hotel has no room. */
export type HotelRefused = {
  readonly reason: string;
};

/** The hotel took the room back. */
export type HotelReleased = {
  readonly reference: string;
};

/** The trip will not happen. */
export type TripCancelled = {
  readonly reason: string;
};

/** The trip is booked, approved and paid for. */
export type TripConfirmed = { readonly [field: string]: never };

/** A traveller wants to go somewhere. */
export type TripRequested = {
  readonly destination: string;
};

/** A manager said no, or nobody answered in time. */
export const ApprovalDenied = event<ApprovalDenied>('approval.denied', {
  "type": "record",
  "name": "ApprovalDenied",
  "namespace": "travel",
  "doc": "A manager said no, or nobody answered in time.",
  "fields": [
    {
      "name": "reason",
      "type": "string"
    }
  ]
});

/** A manager agreed to the price. */
export const ApprovalGranted = event<ApprovalGranted>('approval.granted', {
  "type": "record",
  "name": "ApprovalGranted",
  "namespace": "travel",
  "doc": "A manager agreed to the price.",
  "fields": [
    {
      "name": "totalCents",
      "type": "long"
    }
  ]
});

/** An approved trip was cancelled. */
export const ApprovalWithdrawn = event<ApprovalWithdrawn>('approval.withdrawn', {
  "type": "record",
  "name": "ApprovalWithdrawn",
  "namespace": "travel",
  "doc": "An approved trip was cancelled.",
  "fields": []
});

/** The company card was charged. */
export const CardCharged = event<CardCharged>('card.charged', {
  "type": "record",
  "name": "CardCharged",
  "namespace": "travel",
  "doc": "The company card was charged.",
  "fields": [
    {
      "name": "reference",
      "type": "string"
    },
    {
      "name": "priceCents",
      "type": "long"
    }
  ]
});

/** The company card was declined. */
export const CardDeclined = event<CardDeclined>('card.declined', {
  "type": "record",
  "name": "CardDeclined",
  "namespace": "travel",
  "doc": "The company card was declined.",
  "fields": [
    {
      "name": "reason",
      "type": "string"
    }
  ]
});

/** The charge was paid back. */
export const CardRefunded = event<CardRefunded>('card.refunded', {
  "type": "record",
  "name": "CardRefunded",
  "namespace": "travel",
  "doc": "The charge was paid back.",
  "fields": [
    {
      "name": "reference",
      "type": "string"
    }
  ]
});

/** The airline holds a seat. */
export const FlightBooked = event<FlightBooked>('flight.booked', {
  "type": "record",
  "name": "FlightBooked",
  "namespace": "travel",
  "doc": "The airline holds a seat.",
  "fields": [
    {
      "name": "reference",
      "type": "string"
    },
    {
      "name": "priceCents",
      "type": "long"
    }
  ]
});

/** The airline has no seat. */
export const FlightRefused = event<FlightRefused>('flight.refused', {
  "type": "record",
  "name": "FlightRefused",
  "namespace": "travel",
  "doc": "The airline has no seat.",
  "fields": [
    {
      "name": "reason",
      "type": "string"
    }
  ]
});

/** The airline took the seat back. */
export const FlightReleased = event<FlightReleased>('flight.released', {
  "type": "record",
  "name": "FlightReleased",
  "namespace": "travel",
  "doc": "The airline took the seat back.",
  "fields": [
    {
      "name": "reference",
      "type": "string"
    }
  ]
});

/** The hotel holds a room. */
export const HotelBooked = event<HotelBooked>('hotel.booked', {
  "type": "record",
  "name": "HotelBooked",
  "namespace": "travel",
  "doc": "The hotel holds a room.",
  "fields": [
    {
      "name": "reference",
      "type": "string"
    },
    {
      "name": "priceCents",
      "type": "long"
    }
  ]
});

/** The hotel has no room. */
export const HotelRefused = event<HotelRefused>('hotel.refused', {
  "type": "record",
  "name": "HotelRefused",
  "namespace": "travel",
  "doc": "The hotel has no room.",
  "fields": [
    {
      "name": "reason",
      "type": "string"
    }
  ]
});

/** The hotel took the room back. */
export const HotelReleased = event<HotelReleased>('hotel.released', {
  "type": "record",
  "name": "HotelReleased",
  "namespace": "travel",
  "doc": "The hotel took the room back.",
  "fields": [
    {
      "name": "reference",
      "type": "string"
    }
  ]
});

/** The trip will not happen. */
export const TripCancelled = event<TripCancelled>('trip.cancelled', {
  "type": "record",
  "name": "TripCancelled",
  "namespace": "travel",
  "doc": "The trip will not happen.",
  "fields": [
    {
      "name": "reason",
      "type": "string"
    }
  ]
});

/** The trip is booked, approved and paid for. */
export const TripConfirmed = event<TripConfirmed>('trip.confirmed', {
  "type": "record",
  "name": "TripConfirmed",
  "namespace": "travel",
  "doc": "The trip is booked, approved and paid for.",
  "fields": []
});

/** A traveller wants to go somewhere. */
export const TripRequested = event<TripRequested>('trip.requested', {
  "type": "record",
  "name": "TripRequested",
  "namespace": "travel",
  "doc": "A traveller wants to go somewhere.",
  "fields": [
    {
      "name": "destination",
      "type": "string"
    }
  ]
});
