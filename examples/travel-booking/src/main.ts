import { sandbox } from '@quadrille/testing';
import { pino } from 'pino';
import { startSagas, Trips } from './app.ts';
import { openDatabase } from './database.ts';
import { booking, travel } from './saga.ts';
import { pretendSuppliers } from './suppliers.ts';

// Throwaway topics and a database on the local stack. A real application has its own.
const box = await sandbox([travel]);
const db = await openDatabase(box.databaseUrl(travel));
const options = { ...box.cluster, consumerGroup: `${box.prefix}travel`, logger: pino({ level: 'error' }) };
const sagas = await startSagas(db, pretendSuppliers(), options);
try {
  const trips = new Trips(db, sagas);
  for (const city of ['Lisbon', 'Sydney']) {
    const id = `trip-to-${city}`;
    await trips.request(id, city);
    await box.until('a request for approval', async () => (await trips.awaitingApproval()).includes(id));
    await trips.decide(id, true);
    await sagas.waitForEnding(booking, id);
  }
  console.table(await db.selectFrom('trips').selectAll().orderBy('id').execute());
} finally {
  await sagas.stop();
  await db.destroy();
  await box.close();
}
