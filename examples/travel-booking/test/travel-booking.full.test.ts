import { kyselyAdapter } from '@quadrille/adapters/kysely';
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { sandbox, specify } from '@quadrille/testing';
import { sql } from 'kysely';
import { pino } from 'pino';
import { afterAll, afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { quadrille } from '../../../packages/cli/test/quadrille.ts';
import { startSagas, Trips } from '../src/app.ts';
import { openDatabase } from '../src/database.ts';
import * as events from '../src/events.generated.ts';
import { booking, travel } from '../src/saga.ts';
import { pretendSuppliers } from '../src/suppliers.ts';

const cwd = join(import.meta.dirname, '..');
const box = await sandbox([travel]);
const db = await openDatabase(await box.createDatabase());
const suppliers = pretendSuppliers();
const { airline, hotels, bank } = suppliers;
const options = { ...box.cluster, consumerGroup: `${box.prefix}travel`, logger: pino({ enabled: false }) };
const sagas = await startSagas(db, suppliers, options);
const trips = new Trips(db, sagas);

afterEach(() => {
  vi.restoreAllMocks();
  for (const { standing } of [airline, hotels, bank]) standing.clear();
});
afterAll(async () => {
  await sagas.stop();
  await db.destroy();
  await box.close();
});

const standing = () => [airline, hotels, bank].map((supplier) => supplier.standing.size);

async function upToApproval(id: string, city = 'Lisbon') {
  await trips.request(id, city);
  await box.until('a request for approval', async () => (await trips.awaitingApproval()).includes(id));
}

async function ended(id: string) {
  await sagas.waitForEnding(booking, id);
  return db.selectFrom('trips').selectAll().where('id', '=', id).executeTakeFirst();
}

async function expectUnwound(id: string, reason: string) {
  expect(await ended(id)).toMatchObject({ status: 'cancelled', reason, receipt: null });
  await Promise.all([box.waitFor(events.FlightReleased, id), box.waitFor(events.HotelReleased, id)]);
  expect(standing()).toEqual([0, 0, 0]);
  await box.until('an empty inbox', async () => (await trips.awaitingApproval()).length === 0);
}

test('flight and hotel are booked at once, and the card is charged only after approval', async () => {
  // Neither answers until both have been asked.
  let asked = 0;
  for (const supplier of [airline, hotels]) {
    const buy = supplier.buy.bind(supplier);
    vi.spyOn(supplier, 'buy').mockImplementation(async (...request) => {
      asked++;
      await box.until('both calls', () => asked >= 2);
      return buy(...request);
    });
  }
  await upToApproval('approved');
  expect(standing()).toEqual([1, 1, 0]);

  expect(await trips.decide('approved', true)).toBe('applied');
  expect(await trips.decide('approved', false)).toBe('too-late');
  expect(await ended('approved')).toMatchObject({ status: 'confirmed', receipt: [...bank.standing][0] });
  expect((await box.waitFor(events.CardCharged, 'approved')).data.priceCents).toBe(50_000);
  expect(await trips.cancel('approved')).toBe('completed');
  expect([standing(), asked, await trips.awaitingApproval()]).toEqual([[1, 1, 1], 2, []]);
});

test('a charge whose answer is lost is looked up, not repeated', async () => {
  const buy = bank.buy.bind(bank);
  const charge = vi.spyOn(bank, 'buy').mockImplementation(async (...request) => {
    await buy(...request);
    throw new Error('socket hang up');
  });
  await upToApproval('lost-answer');
  await trips.decide('lost-answer', true);
  expect(await ended('lost-answer')).toMatchObject({ status: 'confirmed' });
  expect(charge).toHaveBeenCalledOnce();
});

test('a flight that is booked after its trip was cancelled is given back', async () => {
  const buy = airline.buy.bind(airline);
  const [fly, stay] = [vi.spyOn(airline, 'buy'), vi.spyOn(hotels, 'buy')];
  stay.mockImplementation(() => box.until('the airline', () => fly.mock.calls.length > 0 && 'refused'));
  fly.mockImplementation(async (...request) => {
    await ended('no-hotel');
    return buy(...request);
  });
  await trips.request('no-hotel', 'Lisbon');
  expect(await ended('no-hotel')).toMatchObject({ status: 'cancelled', reason: 'No hotel is available.' });
  await box.waitFor(events.FlightReleased, 'no-hotel');
  expect(standing()).toEqual([0, 0, 0]);
});

test('a manager says no', async () => {
  await upToApproval('denied');
  await trips.decide('denied', false);
  await expectUnwound('denied', 'A manager turned the trip down.');
});

test('the card is declined', async () => {
  await upToApproval('declined', 'Sydney');
  await trips.decide('declined', true);
  await expectUnwound('declined', 'The company card was declined.');
});

test('the traveller cancels while the approval waits', async () => {
  await upToApproval('withdrawn');
  expect(await trips.cancel('withdrawn')).toBe('cancelled');
  await expectUnwound('withdrawn', 'The traveller cancelled.');
  expect(await trips.decide('withdrawn', true)).toBe('too-late');
});

test('an approval that nobody gives times out', async () => {
  const spec = await specify(travel, {
    deps: pretendSuppliers(),
    async connect(url) {
      const scratch = await openDatabase(url);
      return { ...kyselyAdapter(scratch), close: () => scratch.destroy() };
    },
  });
  onTestFinished(spec.close);
  const purchase = { reference: 'ref-1', priceCents: 100 };
  const waiting = spec.given(events.FlightBooked, purchase).given(events.HotelBooked, purchase);
  await waiting.whenTimePasses('47h').thenEmitsNothing();
  await waiting
    .whenTimePasses('48h')
    .thenEmits(events.ApprovalDenied, { reason: 'Nobody approved the trip in time.' }, async ({ tx }) => {
      expect(await tx.selectFrom('approvals').selectAll().execute()).toEqual([]);
    });
});

test("a saga is lost with the application's transaction, and a lost connection ends nothing else", async () => {
  const doomed = db.transaction().execute(async (tx) => {
    await sagas.begin(tx, booking, 'rolled-back', { destination: 'Lisbon' });
    await sql`select pg_terminate_backend(pg_backend_pid())`.execute(tx);
  });
  await expect(doomed).rejects.toThrow(/connection/i);
  await upToApproval('afterwards');
  expect(await box.events('rolled-back')).toEqual([]);
  expect((await box.notes()).filter(({ type }) => type === 'dead-letter')).toEqual([]);
});

test('the flow is proved, and its events are up to date', async () => {
  const { code, stdout } = await quadrille(['check', '--strict'], { cwd });
  expect([code, stdout]).toEqual([0, expect.stringContaining('(4 steps, version 1): proved')]);
  expect((await quadrille(['generate', '--check'], { cwd })).code).toBe(0);
});

test('the program in the README runs, and exits', async () => {
  const { stdout } = await promisify(execFile)('pnpm', ['-s', 'start'], { cwd });
  expect(stdout).toMatch(/Lisbon.*confirmed[^]*Sydney.*cancelled.*card was declined/);
}, 120_000);
