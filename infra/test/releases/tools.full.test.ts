import { fileURLToPath } from 'node:url';
import { startConsole } from '@quadrille/console';
import { sandbox, simulate } from '@quadrille/testing';
import { pino } from 'pino';
import { expect, onTestFinished, test } from 'vitest';
import { quadrille } from '../../../packages/cli/test/quadrille.ts';
import { bankOf, Closed, deskAt, EVENTS, shop, shopOf, Signed } from './releases.ts';

const MODULE = fileURLToPath(new URL('releases.ts', import.meta.url));
const [one, two] = [deskAt(1), deskAt(2)];

test('the command line and the console follow a rename, a rollback and a replacement', async () => {
  const box = await sandbox([one.desk, shop], { partitions: 1 });
  onTestFinished(() => box.close());
  const [database, logger] = [await box.createDatabase(), pino({ enabled: false })];
  const tracker = await startConsole({ ...box.cluster, database, port: 0, logger });
  onTestFinished(() => tracker.stop());
  const shown = (path: string) =>
    expect.poll(async () => (await fetch(`${tracker.url}/api/${path}`)).json(), { timeout: 20_000 });
  const run = (...args: string[]) => quadrille(args, { env: box.env(shop) });
  const bank = { ...bankOf(), isMute: true };
  let desk = await box.start(one.desk);
  const sell = (id: string) =>
    desk.transaction(async (tx) => {
      await desk.begin(tx, one.sale, id, { n: 1 });
      await desk.publish(tx, Signed, id, { n: 1 });
    });

  // A dead letter that was made under the old name.
  let running = await box.start(shopOf('first'), { deps: bank });
  await sell('lost');
  await shown('dead-letters').toMatchObject({ items: [{ handler: 'charge' }] });
  await running.stop();
  bank.isMute = false;
  running = await box.start(shopOf('added'), { deps: bank });
  await shown('dead-letters?handler=take-payment').toMatchObject({ items: [{ handler: 'take-payment' }] });
  await shown('sagas/lost').toMatchObject({
    holdups: [{ handler: 'take-payment', owes: EVENTS.money.done.name }],
  });
  expect((await run('dead-letters', '--handler', 'charge')).stdout).toContain('shop/take-payment');
  expect(await run('dead-letters', 'redrive', '--handler', 'take-payment')).toMatchObject({ code: 0 });
  await box.waitFor(Closed, 'lost');
  expect(bank.charges.get('lost')?.size).toBe(1);

  await running.stop();
  running = await box.start(shopOf('renamed'), { deps: bank });
  await sell('meanwhile');
  await shown('sagas/meanwhile').toMatchObject({ ending: 'completed', status: 'needs-attention' });
  expect((await run('sagas', '--stuck')).stdout).toMatch(
    /shop\/award .*stuck .*Deploy the release that has it/,
  );

  await Promise.all([running.stop(), desk.stop()]);
  [running, desk] = await Promise.all([box.start(shop, { deps: bank }), box.start(two.desk)]);
  await sell('later');
  await shown('sagas/meanwhile').toMatchObject({ status: 'completed' });
  for (const [id, handler] of Object.entries({ meanwhile: 'hold', later: 'reserve' })) {
    const timeline = [
      expect.objectContaining({ type: EVENTS.stock.done.name, handler }),
      expect.objectContaining({ type: EVENTS.points.done.name }),
    ];
    await shown(`sagas/${id}`).toMatchObject({
      status: 'completed',
      timeline: expect.arrayContaining(timeline),
    });
  }

  const replayed = await run(
    'replay',
    '--into',
    'shop',
    '--module',
    MODULE,
    '--scratch',
    box.databaseUrl(shop),
  );
  // Only the first differs, since it began before the step that awards points.
  expect(replayed.stdout).toBe('lost\n  + sale.points_done {"n":1}\n');
  expect(replayed.stderr).toContain('Replayed 3 sagas into shop: 1 differs.');
}, 120_000);

test.each([
  [1, 'hold', 'reserve'],
  [2, 'reserve', 'hold'],
])('a simulation of version %i runs %s, and not %s', async (version, runs, rests) => {
  const { desk, sale } = deskAt(version);
  const results = await simulate(
    async (world) => {
      const [front] = await Promise.all([world.start(desk), world.start(shop, { deps: bankOf() })]);
      for (const n of [1, 7]) {
        world.act(`sell ${n}`, () =>
          front.transaction(async (tx) => {
            await front.begin(tx, sale, `sale-${n}`, { n });
            await front.publish(tx, Signed, `sale-${n}`, { n });
          }),
        );
      }
    },
    { seed: 1, runs: 2 },
  );
  const story = results.flatMap(({ trace }) => trace).join('\n');
  expect(story).toMatch(new RegExp(`/${runs} .* and succeeds`));
  expect(story).not.toMatch(new RegExp(`/${rests} .* and succeeds`));
  expect(story).toMatch(/\/take-payment gets/);
});
