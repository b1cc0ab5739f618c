import { expect, onTestFinished, test } from 'vitest';
import { openShop } from './fixture.ts';

const { box, shop, client, given, settled, drained } = await openShop({ ORDER_DEADLINE: '10m' });

test('with Kafka and the registry down, orders are accepted; afterwards all end, with no dead letter', async () => {
  const { wanted, holdings } = await given({ onHand: 30, balance: 100_000 });
  const restore = async () => {
    await Promise.all([box.stack.startServer('kafka'), box.stack.startServer('registry')]);
  };
  onTestFinished(restore, 120_000);
  await Promise.all([
    box.stack.stopServer('kafka', { kill: true }),
    box.stack.stopServer('registry', { kill: true }),
  ]);

  const placeTen = () => Promise.all(Array.from({ length: 10 }, () => client.place(wanted)));
  const orders = await placeTen();
  // A process that starts during the outage has never seen either server.
  const service = shop.process('order');
  await service.stop();
  await service.spawn();
  await box.until('the order service to take requests', () =>
    client.order(orders[0]!.id).catch(() => undefined),
  );
  orders.push(...(await placeTen()));
  expect(orders.map(({ status }) => status)).toEqual(Array(20).fill('pending'));
  await box.until('readiness to name Kafka', async () => /kafka/i.test((await service.problem()) ?? ''));

  await restore();
  expect(await settled()).toMatchObject({ orders: 20, completed: 15, cancelled: 5 });
  await drained();
  expect(await holdings()).toEqual({ onHand: 0, frozen: 0, balance: 92_500, points: 75 });
}, 180_000);
