import { readdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { sandbox } from '@quadrille/testing';
import { expect, onTestFinished, test } from 'vitest';
import { ShopClient } from '../../src/shop/client.ts';
import { sparePort } from '../../src/shop/ports.ts';
import { ServiceProcess } from '../../src/shop/service-process.ts';
import { openShop } from '../shop/fixture.ts';
import { clusterVariables, ROOT, run, scratchFolder, USER_ENV } from './support.ts';

const SERVICES = ['order', 'inventory', 'payment', 'points'];
const out = scratchFolder();
await run(ROOT, ['pnpm', '-s', 'artifacts', '--out', out]);
const { box, shop, client, given, settled } = await openShop();

test.each([...SERVICES, 'console'])('the %s artifact holds only what it needs', (name) => {
  const folder = join(out, name);
  const packages = readdirSync(join(folder, 'node_modules/.pnpm')).map((each) =>
    each.replace(/(?<=.)@.*/, ''),
  );
  const ours = name === 'console' ? '@quadrille+console' : '@shop+schemas';
  expect(new Set(packages.filter((each) => /^@(shop|quadrille)\+/.test(each)))).toEqual(
    new Set(['@quadrille+core', ours]),
  );
  expect(
    packages.filter((each) => /^(typescript|tsx|vite|vitest|react|testcontainers|.*pglite)$/.test(each)),
  ).toEqual([]);
  expect(realpathSync(join(folder, 'node_modules/@quadrille/core'))).toContain(folder);
});

test('a folder that is in use is left alone', async () => {
  await expect(run(ROOT, ['pnpm', '-s', 'artifacts', 'order', '--out', out])).rejects.toThrow('is not empty');
});

test('a service is replaced by its artifact under load, and the books agree', async () => {
  const paying = await given({ onHand: 100_000, balance: 100_000_000 });
  const refused = await given({ onHand: 100_000, balance: 0 });
  const pids = () => SERVICES.map((name) => shop.process(name).pid);
  const [order, , payment, points] = pids();
  const placed = { paying: 0, refused: 0 };
  let loading = true;
  const load = Promise.all(
    Array.from({ length: 4 }, async () => {
      for (let turn = 0; loading && turn < 2000; turn++) {
        const kind = turn % 4 === 3 ? 'refused' : 'paying';
        await client.place({ paying, refused }[kind].wanted, { prefer: 'wait=1' });
        placed[kind]++;
      }
    }),
  );
  function placeMore(count: number) {
    const target = placed.paying + count;
    return box.until(`${count} more orders`, () => placed.paying >= target);
  }

  const old = shop.process('inventory');
  const replacement = shop.add({
    name: 'inventory',
    command: [join(out, 'inventory')],
    port: Number(new URL(old.url).port),
    env: { ...USER_ENV, DATABASE_URL: shop.databases.inventory },
  });
  try {
    await placeMore(50);
    expect(await old.stop()).toBe(0);
    await placeMore(4);
    await replacement.start();
    await placeMore(100);
  } finally {
    loading = false;
    await load;
  }

  expect(await settled()).toMatchObject({ completed: placed.paying, cancelled: placed.refused });
  expect(pids()).toEqual([order, undefined, payment, points]);
  expect(await replacement.stop()).toBe(0);
  await shop.stop();
}, 120_000);

test('the artifacts alone provision, migrate, take a card payment, and stop', async () => {
  const empty = await sandbox([]);
  const running = new Map<string, ServiceProcess>();
  const stopAll = () => Promise.all([...running.values()].map((process) => process.stop()));
  onTestFinished(() => stopAll().then(() => empty.close()));
  const cluster = clusterVariables(empty);
  await run(join(out, 'tools'), ['node', '.', 'provision', '--partitions', '2'], cluster);

  for (const name of ['gateway', ...SERVICES, 'console']) {
    const command = [join(out, name === 'gateway' ? 'tools/dist/gateway/main.js' : name)];
    const own = { DATABASE_URL: await empty.createDatabase(), GATEWAY_URL: running.get('gateway')?.url };
    const env = { ...USER_ENV, ...cluster, ...own };
    const logFile = join(out, `${name}.log`);
    const process = new ServiceProcess({ name, command, port: await sparePort(), env, logFile });
    running.set(name, process);
    await process.spawn();
  }
  await Promise.all([...running.values()].map((process) => process.untilReady()));

  const caller = new ShopClient((name) => running.get(name)!.url);
  await caller.addProduct('sku-1', { priceCents: 500, onHand: 1 });
  const items = [{ sku: 'sku-1', quantity: 1 }];
  const { id, status } = await caller.placeAndWait({ customerId: 'customer-1', items, payment: 'card' });
  expect(status).toBe('completed');
  const tracked = async () => (await fetch(`${running.get('console')!.url}/api/sagas/${id}`)).json();
  await expect.poll(tracked, { timeout: 30_000 }).toMatchObject({ id, status });
  expect(await stopAll()).toEqual([0, 0, 0, 0, 0, 0]);
}, 120_000);
