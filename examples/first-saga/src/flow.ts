import { flow } from '@quadrille/core';
import { TicketCancelled, TicketIssued, TicketRequested } from './events.generated.ts';

export const ticketFlow = flow('ticket', {
  version: 1,
  starts: TicketRequested,
  completes: TicketIssued,
  cancels: TicketCancelled,
});
