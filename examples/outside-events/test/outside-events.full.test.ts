import { fileURLToPath } from 'node:url';
import { event, outsideEvent } from '@quadrille/core';
import { sandbox } from '@quadrille/testing';
import { expect, onTestFinished, test } from 'vitest';
import { quadrille } from '../../../packages/cli/test/quadrille.ts';
import { Key, ParcelDelivered, ShipmentCancelled, ShipmentCompleted } from '../src/events.generated.ts';
import { OrderChanged, ParcelScanned } from '../src/outside.ts';
import { shipping } from '../src/shipping.ts';

const optional = (name: string, type: unknown) => ({ name, type: ['null', type], default: null });

/** What Debezium writes, of which the example's own schema is a small part. */
const Debezium = outsideEvent(OrderChanged.name, {
  key: Key,
  keyBy: () => undefined,
  data: event(
    OrderChanged.name,
    {
      type: 'record',
      name: 'Envelope',
      namespace: 'store.public.orders',
      fields: [
        optional('before', {
          type: 'record',
          name: 'Value',
          fields: [
            { name: 'id', type: { type: 'long', 'connect.default': 0 }, default: 0 },
            { name: 'status', type: 'string' },
            optional('tracking_number', 'string'),
            optional('placed_at', {
              type: 'long',
              'connect.version': 1,
              'connect.name': 'io.debezium.time.MicroTimestamp',
            }),
          ],
          'connect.name': 'store.public.orders.Value',
        }),
        optional('after', 'Value'),
        {
          name: 'source',
          type: {
            type: 'record',
            name: 'Source',
            namespace: 'io.debezium.connector.postgresql',
            fields: [
              { name: 'snapshot', type: ['string', 'null'], default: 'false' },
              optional('ts_ns', 'long'),
            ],
          },
        },
        { name: 'op', type: 'string' },
      ],
      'connect.name': 'store.public.orders.Envelope',
    },
    { bigint: true },
  ),
});

test("a change to an order begins a saga, and the carrier's scan ends it", async () => {
  const box = await sandbox([shipping]);
  onTestFinished(() => box.close());
  await box.start(shipping, { retry: Array.from({ length: 200 }, () => '200ms' as const) });
  const change = (id: bigint, op: string, after: object | null) =>
    box.sendOutside(Debezium, { key: { id }, data: { op, after, source: { ts_ns: 2n ** 62n } } });
  const scan = (trackingNumber: string, status: string) =>
    box.sendOutside(ParcelScanned, {
      key: 'van-7',
      data: { trackingNumber, status, signedBy: 'A neighbour' },
    });

  const id = 2n ** 53n + 1n;
  await scan('T2', 'lost');
  await box.until('the early scan to be put off', async () => (await box.notes('T2'))[0]);
  await change(id, 'c', { status: 'paid' });
  await change(id, 'u', { status: 'shipped', tracking_number: 'T1' });
  await change(id, 'r', { status: 'shipped', tracking_number: 'T1' });
  await change(id, 'd', null);
  await change(2n, 'r', { status: 'shipped', tracking_number: 'T2' });
  await scan('T1', 'in-transit');
  await scan('T1', 'delivered');

  await box.waitFor(ShipmentCompleted, 'order-9007199254740993');
  expect(await box.eventsOf(ParcelDelivered)).toMatchObject([{ data: { signedBy: 'A neighbour' } }]);
  expect((await box.waitFor(ShipmentCancelled, 'order-2')).data).toEqual({
    reason: 'The carrier lost the parcel.',
  });
});

test.each([
  ['generate', '--check'],
  ['check', '--strict'],
])('quadrille %s passes', async (...command) => {
  const cwd = fileURLToPath(new URL('..', import.meta.url));
  expect(await quadrille(command, { cwd })).toMatchObject({ code: 0, stderr: '' });
});
