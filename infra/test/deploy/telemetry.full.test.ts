import { randomBytes } from 'node:crypto';
import { payment } from '@shop/payment';
import { OrderCreated } from '@shop/schemas';
import { afterAll, expect, test } from 'vitest';
import { openShop } from '../shop/fixture.ts';
import { startCollector } from './collector.ts';
import { DASHBOARD_QUERIES, RULES } from './monitoring.ts';
import { read } from './support.ts';

const SERVICES = ['inventory', 'order', 'payment', 'points'];
const collector = await startCollector();
afterAll(() => collector.close());
const { box, shop, client, given } = await openShop({
  OTEL_EXPORTER_OTLP_ENDPOINT: collector.url,
  OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json',
  OTEL_BSP_SCHEDULE_DELAY: '100',
});

function newCaller() {
  const [traceId, spanId] = [randomBytes(16).toString('hex'), randomBytes(8).toString('hex')];
  return { traceId, spanId, headers: { traceparent: `00-${traceId}-${spanId}-01` } };
}

test("a saga is one branch of its caller's trace, through four services, a retry and two undos", async () => {
  const { customerId, wanted } = await given();
  await client.suspend(customerId);
  await box.query(payment, 'alter table wallets rename to mislaid');
  const caller = newCaller();
  const { id } = await client.place(wanted, caller.headers);
  await box.until('a retry', async () => (await box.notes(id)).some(({ type }) => type === 'retry'));
  await box.query(payment, 'alter table mislaid rename to wallets');

  /** From the caller's span down to the first that did this, if the chain is whole. */
  function pathTo(action: string) {
    const spans = collector.spansOf(id);
    const path = [];
    for (let span = spans.find((each) => each.action === action); span;) {
      const { parentSpanId } = span;
      path.unshift(`${span.service} ${span.action}`);
      if (parentSpanId === caller.spanId) return path;
      span = spans.find(({ spanId }) => spanId === parentSpanId);
    }
    return undefined;
  }
  expect(await box.until('the spans up to the ending', () => pathTo('cancel'))).toEqual([
    'order begin',
    'inventory succeed',
    'payment succeed',
    'points refuse',
    'payment undo',
    'inventory undo',
    'order cancel',
  ]);
  expect(pathTo('retry')).toEqual(['order begin', 'inventory succeed', 'payment retry']);
  const spans = collector.spansOf(id);
  expect(spans.find(({ action }) => action === 'retry')?.status.message).toContain(
    '"wallets" does not exist',
  );
  expect(new Set(spans.map(({ traceId }) => traceId))).toEqual(new Set([caller.traceId]));
});

test('the alerts, the dashboard and the manual name only metrics and labels that exist', async () => {
  await client.placeAndWait((await given()).wanted);
  await box.sendRaw(OrderCreated, { key: 'not-an-order', value: Buffer.from('not Avro') });
  const scraped = await box.until('a dead letter to be counted', async () => {
    const pages = SERVICES.map(async (name) => (await fetch(`${shop.process(name).url}/metrics`)).text());
    const text = (await Promise.all(pages)).join('');
    return text.includes('quadrille_dead_letters_total{') && text;
  });
  const labelsOf = (metric: string) =>
    new RegExp(`^${metric}(\\{.*\\})? `, 'm').exec(scraped)?.[0].concat('job= instance=');

  for (const query of [...RULES.map(({ expr }) => expr), ...DASHBOARD_QUERIES]) {
    const metrics = query.match(/\b(quadrille|process|nodejs)_\w+/g) ?? [];
    const groupings = [...query.matchAll(/\b(?:by|on) \((.*?)\)/g)].flatMap(([, list]) => list!.split(', '));
    const labels = [...groupings, ...(query.match(/\w+(?=[!=]?[=~]")/g) ?? [])];
    const series = metrics.map(labelsOf).join();
    expect(metrics).not.toEqual([]);
    expect(metrics.filter((metric) => !labelsOf(metric))).toEqual([]);
    for (const label of labels) expect(series).toContain(`${label}=`);
  }

  const manual = read('docs/operations.md');
  const ours = scraped.match(/(?<=# TYPE )quadrille_\w+/g);
  expect(new Set(manual.match(/(?<=^\| `)quadrille_\w+/gm))).toEqual(new Set(ours));
  expect(manual.match(/(?<=^\| `)Quadrille\w+/gm)).toEqual(RULES.map(({ alert }) => alert));
});

test('spans still in hand are sent as a service stops, by default as protobuf', async () => {
  const order = shop.process('order');
  await order.stop();
  await order.start({ OTEL_EXPORTER_OTLP_PROTOCOL: undefined, OTEL_BSP_SCHEDULE_DELAY: '600000' });
  const caller = newCaller();
  await client.place((await given()).wanted, caller.headers);
  expect(collector.protobuf).toEqual([]);
  expect(await order.stop()).toBe(0);
  expect(Buffer.concat(collector.protobuf).includes(caller.traceId, 0, 'hex')).toBe(true);
});

test('a collector that is down holds up neither a saga nor a stop', async () => {
  collector.close();
  await shop.process('order').start();
  expect(await client.placeAndWait((await given()).wanted)).toMatchObject({ status: 'completed' });
  expect(await shop.process('order').stop()).toBe(0);
});
