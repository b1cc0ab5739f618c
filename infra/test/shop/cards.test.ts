import { randomUUID } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { Behaviours, rates } from '../../src/gateway/behaviour.ts';
import { openShop } from './fixture.ts';

const { box, shop, client, given, settled, cancel } = await openShop({
  GATEWAY_TIMEOUT: '1s',
  GATEWAY_SETTLE: '2s',
  RETRY_SCHEDULE: Array(30).fill('250ms').join(),
});

const booksOf = async (id: string) => {
  const sql = `select status as entry, amount_cents from charges where reference = $1
    union all select 'refunded', amount_cents from refunds where reference = $1`;
  const rows = await box.query<{ entry: string; amount_cents: string }>(shop.databases.gateway, sql, [id]);
  return rows.map((row) => `${row.entry} ${row.amount_cents}`);
};

async function givenCard(...behaviours: string[]) {
  const fixture = await given();
  await client.json('gateway', 'PUT', `/behaviours/${fixture.customerId}`, behaviours);
  return { ...fixture, wanted: { ...fixture.wanted, payment: 'card' as const } };
}

describe.concurrent('a card', () => {
  test.each([[[]], [['lose-reply']], [['charge-late']], [['hang']], [['hang', 'lose-reply']]])(
    'is charged once, and the order completes, when the gateway does %j',
    async (behaviours: string[]) => {
      const { wanted, holdings } = await givenCard(...behaviours);
      const { id, status } = await client.placeAndWait(wanted);
      await settled();
      expect([status, await booksOf(id)]).toEqual(['completed', ['charged 500']]);
      expect(await holdings()).toEqual({ onHand: 8, frozen: 0, balance: 1000, points: 5 });
    },
  );

  test('that is declined cancels the order', async () => {
    const { wanted, holdings, untouched } = await given({ customer: 'decline' });
    const { id, reason } = await client.placeAndWait({ ...wanted, payment: 'card' });
    expect(reason).toContain('declined by the issuer');
    expect([await booksOf(id), await holdings()]).toEqual([['declined 500'], untouched]);
  });

  test('whose reply was lost is refunded once if the order is cancelled meanwhile', async () => {
    const { customerId, wanted, holdings, untouched } = await givenCard('lose-reply');
    // So that the order cannot complete, however slow the cancel is.
    await client.suspend(customerId);
    const { id } = await client.place(wanted);
    await box.until('the charge', async () => (await booksOf(id)).length > 0);
    expect((await cancel(id)).status).toBe(200);
    await settled();
    expect([await booksOf(id), await holdings()]).toEqual([['charged 500', 'refunded 500'], untouched]);
  });

  test('that is charged after the order was cancelled is refunded once', async () => {
    const { customerId, wanted, holdings, untouched } = await givenCard('charge-late');
    await client.suspend(customerId);
    const { id } = await client.place(wanted);
    const calling = `select from quadrille.tasks where saga_id = $1 and call_expires_at is not null`;
    await box.until(
      'the call',
      async () =>
        (await box.query(shop.databases.payment, calling, [id])).length + (await booksOf(id)).length > 0,
    );
    expect((await cancel(id)).status).toBe(200);
    await box.until('the refund', async () => (await booksOf(id)).length > 1);
    await settled();
    expect([await booksOf(id), await holdings()]).toEqual([['charged 500', 'refunded 500'], untouched]);
  });
});

describe('the sandbox gateway', () => {
  const charge = (key: string, change = {}) => {
    const body = {
      reference: key,
      customerId: 'decline-1',
      amountCents: 5,
      expiresAt: new Date(Date.now() + 60_000),
    };
    return client.send('gateway', 'POST', '/charges', { ...body, ...change }, { 'idempotency-key': key });
  };

  test('refuses an expired charge, a reused key, and a refund of nothing', async () => {
    const key = randomUUID();
    expect((await charge(key, { expiresAt: new Date(Date.now() - 1) })).status).toBe(410);
    expect(await client.json('gateway', 'GET', `/charges?idempotencyKey=${key}`)).toEqual([]);
    expect([(await charge(key)).status, (await charge(key)).status]).toEqual([200, 200]);
    expect((await charge(key, { amountCents: 6 })).status).toBe(422);
    const refund = client.send(
      'gateway',
      'POST',
      '/refunds',
      { reference: key, amountCents: 5 },
      { 'idempotency-key': key },
    );
    expect((await refund).status).toBe(422);
    expect(await booksOf(key)).toEqual(['declined 5']);
  });

  test('keeps its books through a crash, and payment finds the charge there', async () => {
    const { wanted } = await givenCard('lose-reply');
    const { id } = await client.place(wanted);
    await box.until('the charge', async () => (await booksOf(id)).length > 0);
    await shop.process('gateway').stop('SIGKILL');
    await shop.process('gateway').start();
    await settled();
    expect([(await client.order(id)).status, await booksOf(id)]).toEqual(['completed', ['charged 500']]);
  });

  test('misbehaves at the given rates, the same way for the same seed', () => {
    const draw = (seed: string) => {
      const behaviours = new Behaviours(seed, rates.parse('decline=0.3, hang=0.1'));
      return Array.from({ length: 1000 }, () => behaviours.next('customer-1'));
    };
    expect(draw('1')).toEqual(draw('1'));
    expect(draw('1')).not.toEqual(draw('2'));
    const share = (name: string) => draw('1').filter((behaviour) => behaviour === name).length / 1000;
    expect([share('decline'), share('hang'), share('lose-reply')]).toEqual([
      expect.closeTo(0.3, 1),
      expect.closeTo(0.1, 1),
      0,
    ]);
  });
});
