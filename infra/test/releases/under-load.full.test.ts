import { setTimeout as sleep } from 'node:timers/promises';
import type { RunningParticipant } from '@quadrille/core';
import { sandbox } from '@quadrille/testing';
import { expect, onTestFinished, test } from 'vitest';
import { quadrille } from '../../../packages/cli/test/quadrille.ts';
import { bankOf, CHANGES, Closed, deskAt, EVENTS, Opened, shopOf, Signed, Voided } from './releases.ts';

const MOST_SAGAS = 1500;
const PACE_MS = 40;
/** How many sagas are waiting for their signature at any time. */
const IN_FLIGHT = 15;

test('under load a step is renamed, and releases that add and replace one are rolled back and forward', async () => {
  const [one, two] = [deskAt(1), deskAt(2)];
  const box = await sandbox([one.desk, shopOf('replaced')]);
  onTestFinished(() => box.close());
  const bank = bankOf();
  const marks = (where = 'true') =>
    box.query<{ id: string; step: string; what: string }>(
      shopOf('first'),
      `select saga_id as id, step, what from marks where ${where} order by marks.id`,
    );

  let desk = await box.start(one.desk);
  let shop: RunningParticipant = await box.start(shopOf(CHANGES[0]), { deps: bank });
  let [begun, isLoading] = [0, true];
  const finish = (n: number) =>
    desk.transaction(async (tx) => {
      if (n % 3 === 0) await desk.cancel(tx, one.sale, `sale-${n}`, 'Changed their mind.');
      else await desk.publish(tx, Signed, `sale-${n}`, { n });
    });
  const load = (async () => {
    for (let n = 1; n <= MOST_SAGAS; n++) {
      if (!isLoading) break;
      await desk.transaction((tx) => desk.begin(tx, one.sale, `sale-${n}`, { n }));
      begun = n;
      if (n > IN_FLIGHT) await finish(n - IN_FLIGHT);
      await sleep(PACE_MS);
    }
  })();
  onTestFinished(async () => ((isLoading = false), load));
  const moreSagas = (count = IN_FLIGHT, from = begun) =>
    box.until('more sagas', () => begun >= Math.min(from + count, MOST_SAGAS));
  /** The old instance works beside the new one for a while. */
  async function deploy(release: (typeof CHANGES)[number]) {
    const old = shop;
    shop = await box.start(shopOf(release), { deps: bank });
    await box.until(`"${release}" to be ready`, () => shop.health().ready);
    await moreSagas();
    await old.stop();
  }
  const noted = (pattern: RegExp) =>
    box.until(`a note like ${pattern}`, async () =>
      (await box.notes()).some((note) => 'cause' in note && pattern.test(note.cause.message)),
    );

  await box.until('a first confirm', async () => (await marks(`what = 'confirm'`)).length > 0);
  await deploy('renamed');
  await deploy('added');
  const firstWithPoints = begun + 1;
  await moreSagas();

  await deploy('renamed');
  await noted(/No instance with the handler "award"/);
  expect(shop.health()).toEqual({ ready: true, problems: [] });

  await deploy('replaced');
  const oldDesk = desk;
  desk = await box.start(two.desk);
  await moreSagas();
  await oldDesk.stop();
  await deploy('added');
  await noted(/A later release changed "hold"/);
  await deploy('replaced');

  isLoading = false;
  await load;
  for (let n = begun - IN_FLIGHT + 1; n <= begun; n++) await finish(n);

  async function audit() {
    const [events, rows] = await Promise.all([box.events(), marks()]);
    const faults: string[] = [];
    for (let n = 1; n <= begun; n++) {
      const id = `sale-${n}`;
      const expectOf = (what: string, actual: unknown, ...allowed: unknown[]) =>
        allowed.includes(actual) || faults.push(`${id}: ${what} is ${JSON.stringify(actual)}`);
      const own = events.filter(({ sagaId }) => sagaId === id);
      const count = ({ name }: typeof Opened) =>
        new Set(own.filter(({ type }) => type === name).map((event) => event.id)).size;
      const storyOf = (...steps: string[]) =>
        rows.flatMap((row) => (row.id === id && steps.includes(row.step) ? row.what : [])).join();
      const completes = n % 3 !== 0 && n % 7 !== 0;
      expectOf('its endings', `${count(Closed)} ${count(Voided)}`, completes ? '1 0' : '0 1');

      const isOld = own.find(({ type }) => type === Opened.name)?.headers.ce_flowversion === '1';
      expectOf('the step of the other version', storyOf(isOld ? 'reserve' : 'hold'), '');
      const stories = {
        stock: storyOf('hold', 'reserve'),
        money: storyOf('charge'),
        points: storyOf('award'),
      };
      for (const [part, story] of Object.entries(stories)) {
        const mayLack = !completes || (part === 'points' && n < firstWithPoints);
        expectOf(part, story, completes ? 'run,confirm' : 'run,undo', mayLack && '');
        expectOf(`the successes of ${part}`, count(EVENTS[part].done), Number(story !== ''));
        expectOf(`the undos of ${part}`, count(EVENTS[part].undone), Number(story === 'run,undo'));
      }
      expectOf('its charges', bank.charges.get(id)?.size ?? 0, Number(stories.money !== ''));
      expectOf('its refund', bank.refunded.has(id), stories.money === 'run,undo');
    }
    const left = await box.query<{ id: string }>(
      shopOf('first'),
      'select saga_id as id from quadrille.tasks',
    );
    return [...faults, ...left.map(({ id }) => `${id}: a task is left`)];
  }
  await expect.poll(audit, { timeout: 40_000, interval: 1000 }).toEqual([]);
  expect((await marks(`step = 'reserve'`)).length).toBeGreaterThan(IN_FLIGHT);
  expect((await box.notes()).filter(({ type }) => type === 'dead-letter')).toEqual([]);
  const stuck = async () => (await quadrille(['sagas', '--stuck'], { env: box.env(one.desk) })).stderr;
  await expect.poll(stuck, { timeout: 10_000 }).toContain('No saga is stuck.');
}, 180_000);
