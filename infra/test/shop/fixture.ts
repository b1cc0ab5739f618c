import { randomUUID } from 'node:crypto';
import { kafkaTransport } from '@quadrille/core/internal/cluster';
import { declarationOf, definitionOf, modelOf } from '@quadrille/core/internal/flows';
import { sandbox } from '@quadrille/testing';
import { inventory } from '@shop/inventory';
import { order } from '@shop/order';
import { payment } from '@shop/payment';
import { points } from '@shop/points';
import { pino } from 'pino';
import { afterAll, expect } from 'vitest';
import { auditShop } from '../../src/audit/audit.ts';
import { eventsOf } from '../../src/shop/events.ts';
import type { Variables } from '../../src/shop/service-process.ts';
import { Shop } from '../../src/shop/shop.ts';

const participants = [order, inventory, payment, points];

/** The built services as processes, on topics and databases of this test file's own. */
export async function openShop(env: Variables = {}) {
  const box = await sandbox(participants);
  const crashes: Error[] = [];
  const shop = await Shop.start({
    cluster: box.cluster,
    prefix: box.prefix,
    databaseFor: async (name) => (name === 'gateway' ? box.createDatabase() : box.databaseUrl({ name })),
    env: { DATABASE_POOL_SIZE: '8', ...env },
    onCrash: (error) => crashes.push(error),
  }).catch(async (error: unknown) => {
    await box.close();
    throw error;
  });
  const transport = kafkaTransport(box.cluster.kafka, pino({ enabled: false }));
  const { client } = shop;
  afterAll(async () => {
    await Promise.all([shop.stop(), transport.close()]);
    await box.close();
    if (crashes[0]) throw crashes[0];
  });

  /** A product and a customer that no other test uses, and an order of two units for 500 cents. */
  async function given({ onHand = 10, balance = 1000, priceCents = 250, customer = 'customer' } = {}) {
    const [sku, customerId] = [`sku-${randomUUID()}`, `${customer}-${randomUUID()}`];
    await client.addProduct(sku, { priceCents, onHand });
    if (balance > 0) await client.deposit(customerId, balance);
    const holdings = async () => {
      const { onHand, frozen } = await client.stock(sku);
      return {
        onHand,
        frozen,
        balance: await client.balance(customerId),
        points: await client.points(customerId),
      };
    };
    const untouched = { onHand, frozen: 0, balance, points: 0 };
    return { sku, customerId, wanted: { customerId, items: [{ sku, quantity: 2 }] }, holdings, untouched };
  }

  /** Waits until every order has ended and been cleared up, and expects the books to agree. */
  async function settled() {
    const audit = await auditShop(shop.databases, { waitMs: 45_000 });
    expect(audit).toMatchObject({ violations: [], stuck: [], inFlight: [] });
    return audit;
  }

  async function hasCaughtUp(participant: (typeof participants)[number]) {
    const events = new Set(
      declarationOf(definitionOf(participant)).handlers.flatMap((handler) => modelOf(handler).consumes),
    );
    const offsets = await transport.offsets(
      [...events].map(box.cluster.topicFor),
      box.prefix + participant.name,
    );
    const [{ rows } = { rows: 0 }] = await box.query<{ rows: number }>(
      participant,
      'select count(*)::int as rows from quadrille.outbox',
    );
    return rows === 0 && offsets.every(({ end, committed = 0 }) => committed >= end);
  }

  /** Waits until every service has handled all that is in Kafka, and expects none to have set work aside. */
  async function drained() {
    const allCaughtUp = async () => (await Promise.all(participants.map(hasCaughtUp))).every(Boolean);
    // Twice, since one service may publish just after another was seen to be idle.
    await box.until('the services to catch up', async () => (await allCaughtUp()) && allCaughtUp());
    for (const participant of participants) {
      expect(await box.query(participant, 'select saga_id, status, cause from quadrille.tasks')).toEqual([]);
    }
  }

  /** An order's events, once Kafka has the one named. */
  function eventsUpTo(last: string, id: string) {
    return box.until(`${last} of ${id}`, async () => {
      const events = await eventsOf(transport, shop.cluster, id);
      // Topics are not read at one instant, so an earlier event may have been missed.
      return events.some(({ type }) => type === last) && eventsOf(transport, shop.cluster, id);
    });
  }

  const cancel = (id: string) => client.send('order', 'POST', `/orders/${id}/cancel`);
  return { box, shop, client, transport, given, settled, drained, eventsUpTo, cancel };
}
