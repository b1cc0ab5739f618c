import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { OrderCompleted } from '@shop/schemas';
import { afterAll, expect, test } from 'vitest';
import { sparePort } from '../../../infra/src/shop/ports.ts';
import { openShop } from '../../../infra/test/shop/fixture.ts';

const folder = mkdtempSync(join(tmpdir(), 'mail-'));
afterAll(() => rmSync(folder, { recursive: true }));
const { box, shop, client, given, settled, transport } = await openShop();

function mails() {
  const files = readdirSync(folder).filter((name) => name.endsWith('.json'));
  return files.map((name) => ({
    ...JSON.parse(readFileSync(join(folder, name), 'utf8')),
    writtenAt: statSync(join(folder, name)).mtimeMs,
  }));
}

test('a reaction joins the running shop, and mails once for each later order that completes', async () => {
  const { wanted, customerId } = await given({ balance: 10_000 });
  expect(await client.placeAndWait(wanted)).toMatchObject({ status: 'completed' });

  const database = await box.createDatabase();
  const service = shop.add({
    name: 'notification',
    command: ['--import', 'tsx', join(import.meta.dirname, '../src/main.ts')],
    port: await sparePort(),
    env: { DATABASE_URL: database, MAIL_FOLDER: folder, KAFKA_SESSION_TIMEOUT: '6s' },
  });
  await service.start();

  const tooMany = { ...wanted, items: wanted.items.map(({ sku }) => ({ sku, quantity: 99 })) };
  expect(await client.placeAndWait(tooMany)).toMatchObject({ status: 'cancelled' });
  const first = await client.placeAndWait(wanted);
  const receipt = await box.until('the first receipt', () => mails()[0]);
  expect(receipt).toMatchObject({
    to: customerId,
    subject: `Your order ${first.id}`,
    text: 'Thank you. You paid 5.00.',
  });

  // "Now" is its first start, so what it misses while it is down is still its work.
  await service.stop();
  const missed = await client.placeAndWait(wanted);
  await box.send(OrderCompleted, first.id, { customerId, totalCents: 500 });
  await box.waitFor(OrderCompleted, missed.id);
  await service.start();

  await box.until('the reaction to catch up', async () => {
    const offsets = await transport.offsets([box.prefix + OrderCompleted.name], `${box.prefix}notification`);
    if (offsets.some(({ end, committed = 0 }) => committed < end)) return false;
    return (await box.query(database, 'select from quadrille.tasks')).length === 0;
  });
  expect(mails()).toHaveLength(2);
  expect(mails()).toContainEqual(receipt);
  expect(mails()).toContainEqual(expect.objectContaining({ subject: `Your order ${missed.id}` }));
  await settled();
}, 180_000);
