import { participant } from '@quadrille/core';
import { Declined, migrations, saleFlow, Shipped, write } from './flow.ts';

export const till = participant('till', { migrations });

export const sale = till.origin(saleFlow, {
  complete: { on: Shipped, run: ({ tx, sagaId }) => write(tx, sagaId, 'closed') },
  cancel: { on: [Declined], deadline: '1h', run: ({ tx, sagaId, cause }) => write(tx, sagaId, cause) },
});
