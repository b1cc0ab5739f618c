import { setTimeout as sleep } from 'node:timers/promises';
import { kafkaTransport, type Transport } from '@quadrille/core/internal/cluster';
import { pino } from 'pino';
import { auditShop } from '../audit/audit.ts';
import { describeAudit, passes } from '../audit/report.ts';
import { eventsOf, type SeenEvent } from '../shop/events.ts';
import { ShopError } from '../shop/service-process.ts';
import type { Shop } from '../shop/shop.ts';
import { prepareSamples, type Sample } from './samples.ts';

const PATIENCE_MS = 30_000;

/** Places the sample orders, prints each one's events as Kafka has them, and audits the shop. */
export async function tour(shop: Shop, signal: AbortSignal): Promise<void> {
  const transport = kafkaTransport(shop.cluster.kafka, pino({ enabled: false }));
  try {
    for (const sample of await prepareSamples(shop.client)) await show(shop, transport, sample, signal);
  } finally {
    await transport.close();
  }
  const audit = await auditShop(shop.databases, { waitMs: PATIENCE_MS });
  console.log(`\n${describeAudit(audit)}`);
  if (!passes(audit)) throw new ShopError('`pnpm stack down --wipe` deletes the data of earlier runs.');
}

async function show(shop: Shop, transport: Transport, sample: Sample, signal: AbortSignal): Promise<void> {
  const placedAt = Date.now();
  const { id, status, reason } = await shop.client.placeAndWait(sample.order);
  // The ending is committed a moment before its event is published.
  let events: SeenEvent[] = [];
  do {
    await sleep(50, undefined, { signal });
    events = await eventsOf(transport, shop.cluster, id, placedAt - PATIENCE_MS);
  } while (!events.some(({ type }) => type === `order.${status}`) && Date.now() < placedAt + PATIENCE_MS);

  console.log(`\n${sample.title}: order ${id}`);
  for (const { type, source = '', time } of events) {
    const elapsed = `+${time - (events[0]?.time ?? time)} ms`;
    console.log(`  ${elapsed.padStart(9)}  ${type.padEnd(20)} from ${source}`);
  }
  console.log(`  ${status}${reason ? `: ${reason}` : ''}`);
  if (status !== sample.status || events.map(({ type }) => type).join() !== sample.events.join()) {
    throw new ShopError(`That order should have gone: ${sample.events.join(', ')}.`);
  }
}
