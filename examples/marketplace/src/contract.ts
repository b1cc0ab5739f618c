// All that the three services share.
import { command, event, flow } from '@quadrille/core';
import * as events from './events.generated.ts';

export const checkoutFlow = flow('checkout', {
  version: 1,
  starts: events.CheckoutStarted,
  completes: events.CheckoutCompleted,
  cancels: event('checkout.cancelled', 'reason'),
});

export const reserveStock = command('reserve-stock', {
  asks: events.StockRequested,
  succeeds: events.StockReserved,
  refuses: event('stock.refused', 'reason'),
});

export const scoreRisk = command('score-risk', { asks: events.RiskRequested, succeeds: events.RiskScored });

export const reviewOrder = command('review-order', {
  asks: events.ReviewRequested,
  succeeds: events.ReviewApproved,
  refuses: event('review.rejected', 'reason'),
});

export const authoriseCard = command('authorise-card', {
  asks: events.CardRequested,
  succeeds: events.CardAuthorised,
  refuses: event('card.declined', 'reason'),
});

export const buyLabel = command('buy-label', { asks: events.LabelRequested, succeeds: events.LabelBought });

export const shipParcel = command('ship-parcel', {
  asks: events.ParcelRequested,
  succeeds: events.ParcelShipped,
  refuses: event('parcel.refused', 'reason'),
});

export const captureCard = command('capture-card', {
  asks: events.CaptureRequested,
  succeeds: events.CardCaptured,
});

export const paySeller = command('pay-seller', { asks: events.PayoutRequested, succeeds: events.SellerPaid });
