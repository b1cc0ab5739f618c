import { sandbox } from '@quadrille/testing';
import { TicketCancelled, TicketIssued } from './events.generated.ts';
import { sales, ticketSale } from './sales.ts';
import { venue } from './venue.ts';

// Topics and databases that last for this run: on real servers, or in this process if the machine has none.
const box = await sandbox([sales, venue], { orEmbedded: true });
try {
  const [sagas] = await Promise.all([box.start(sales), box.start(venue)]);

  // The wallet holds enough for one ticket.
  for (const seat of ['A1', 'A2']) {
    const id = `ticket-${seat}`;
    await sagas.transaction(async (tx) => {
      await tx.query('insert into tickets (id) values ($1)', [id]);
      await sagas.begin(tx, ticketSale, id, { customerId: 'customer-1', seat, priceCents: 3000 });
    });
    const ending = await sagas.waitForEnding(ticketSale, id);

    await box.waitFor<unknown>(ending === 'completed' ? TicketIssued : TicketCancelled, id);
    const events = await box.events(id);
    console.log(`${id} ${ending}: ${events.map(({ type }) => type).join(' → ')}`);
  }

  console.log('seats:', await box.query(venue, 'select * from seats order by seat'));
  console.log('wallets:', await box.query(sales, 'select * from wallets'));
} finally {
  await box.close();
}
