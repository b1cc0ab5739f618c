import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { startConsole } from '@quadrille/console';
import { sandbox } from '@quadrille/testing';
import { pino } from 'pino';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { billing, book, desk, Noted, seating } from '../../../packages/cli/test/operate/bookings.ts';
import { begin, commandIn } from '../../../packages/cli/test/operate/system.ts';
import { BIN } from '../../../packages/cli/test/quadrille.ts';
import { Link } from '../../src/drill/link.ts';
import { launchChromium } from './browser.ts';

// Repairs as an operator makes them, against real participants. Each test has sagas and a cause of its own.

const SOON = { timeout: 30_000 };
const box = await sandbox([desk, billing, seating], { partitions: 1 });
const bank = { fault: '', calls: [] };
const [origin, browser, database, link] = await Promise.all([
  box.start(desk),
  launchChromium(),
  box.createDatabase(),
  Link.to(box.cluster.kafka.brokers.map((broker) => Number(broker.split(':').at(-1)))),
  box.start(seating),
]);
let payer = await box.start(billing, { deps: bank });
const options = { ...box.cluster, port: 0, logger: pino({ level: process.env.LOG_LEVEL ?? 'silent' }) };
const running = await startConsole({
  ...options,
  database,
  kafka: { ...box.cluster.kafka, brokers: link.hosts.split(',') },
});
const page = await browser.newPage();
const pageErrors: string[] = [];
page.setDefaultTimeout(SOON.timeout);
page.on('pageerror', (error) => pageErrors.push(error.message));
afterAll(async () => {
  await browser.close();
  await running.stop();
  link.close();
  await box.close();
});

const cli = commandIn(box);
const get = async (path: string, from = running) =>
  JSON.parse(await (await fetch(`${from.url}/api/${path}`)).text());
const see = (text: string | RegExp) => page.getByText(text).first().waitFor();
const open = (address: string) => page.goto(`${running.url}/#/${address}`);
const press = (name: string) => page.getByRole('button', { name, exact: true }).first().click();
const openCause = (fault: string) =>
  open(`dead-letters?${new URLSearchParams({ cause: `${fault} for #` }).toString()}`);
const idsOf = (prefix: string, count: number) => Array.from({ length: count }, (_, n) => `${prefix}-${n}`);
const charged = async (ids: string[]) =>
  (await box.query(box.databaseUrl(billing), 'select id from ledger where id = any($1)', [ids])).length;

/** Makes a dead letter for each, one after another, and leaves the fault in place. */
async function fail(fault: string, ids: string[]) {
  bank.fault = fault;
  for (const id of ids) await begin(origin, id, 10, 'fragile');
  await expect
    .poll(
      async () => (await get('dead-letters')).items?.map(({ sagaId }: { sagaId: string }) => sagaId),
      SOON,
    )
    .toEqual(expect.arrayContaining(ids));
}

/** Confirms the dialog, and goes to the new repair. */
async function confirm(title: string, by: string, rate?: number) {
  await page.getByRole('heading', { name: `${title}?` }).waitFor();
  await page.getByLabel('Your name').fill(by);
  if (rate) await page.getByLabel('Per second').fill(String(rate));
  await press(title);
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await page.getByRole('link', { name: 'See what becomes of them' }).click();
}

/** The badge and the counts of the first repair on the page. */
const expectRepair = () =>
  expect.poll(
    () =>
      page
        .getByRole('list', { name: 'Repairs' })
        .locator('li')
        .first()
        .locator('.badge, .outcomes a')
        .allInnerTexts(),
    SOON,
  );

test('causes that differ in their status stay apart, each with a real message', async () => {
  await fail('HTTP 503', idsOf('busy', 3));
  await fail('HTTP 403', idsOf('denied', 2));
  await open('dead-letters');
  await expect
    .poll(() => page.locator('.incident .cause').allInnerTexts(), SOON)
    .toEqual([
      expect.stringMatching(/HTTP 503 for busy-\d/),
      expect.stringMatching(/HTTP 403 for denied-\d/),
    ]);
});

test('a redrive before the cause is mended fails again, and its dead letters are not new', async () => {
  await press('Redrive 2');
  await confirm('Redrive 2 dead letters', 'hasty');
  await expectRepair().toEqual(['Failed again', '2 failed again']);
  await see('HTTP 403 for denied-1');

  await openCause('HTTP 403');
  await see('2 failed again');
  await page.locator('summary', { hasText: 'Failed again' }).first().click();
  await see(/1 time, last .* by hasty/);
});

test('the dialog acts on what it showed, and not on what came while it was open', async () => {
  await openCause('HTTP 503');
  await page.getByRole('button', { name: 'Redrive 3', exact: true }).waitFor();
  await press('Discard');
  await see('Discard 3 dead letters?');
  await fail('HTTP 503', ['busy-late']);
  // As from an instance whose clock is behind, or whose note was held up.
  await box.query(
    database,
    `update console.dead_letters set time = '2020-01-01' where saga_id = 'busy-late'`,
  );
  await confirm('Discard 3 dead letters', 'careful');
  await expectRepair().toEqual(['Discarded', '3 discarded']);
  const left = await box.query(
    box.databaseUrl(billing),
    `select saga_id from quadrille.tasks where status = 'dead' and saga_id like 'busy-%'`,
  );
  expect(left).toEqual([{ saga_id: 'busy-late' }]);
});

test('a single discard names its saga', async () => {
  await open('saga?id=busy-late');
  await press('Discard');
  await confirm('Discard 1 dead letter', 'careful');
  await expectRepair().toEqual(['Discarded', '1 discarded']);
  await page.getByRole('list', { name: 'Repairs' }).getByRole('link', { name: 'busy-late' }).waitFor();
});

test('a slow redrive says which were too late, and can be stopped', async () => {
  const ids = idsOf('slow', 40);
  await fail('Slow', ids);
  bank.fault = '';
  // The oldest are sent first.
  const newest: string[] = (await get('dead-letters?limit=5')).items.map(
    ({ sagaId }: { sagaId: string }) => sagaId,
  );
  await openCause('Slow');
  await press('Redrive 40');
  await confirm('Redrive 40 dead letters', 'patient', 1);
  await origin.transaction(async (tx) => {
    for (const id of newest) await origin.cancel(tx, book, id, 'Waited too long');
  });
  await expectRepair().toEqual(expect.arrayContaining(['5 too late', expect.stringMatching(/\d mended/)]));
  await press('Stop');
  await expect.poll(async () => (await get('repairs')).items[0].state, SOON).toBe('finished');

  // A command that was on its way may yet arrive, so both are read again until they agree.
  await expect
    .poll(async () => {
      const mended = await charged(ids);
      const shown = await page.locator('.outcomes a').allInnerTexts();
      return shown.join() === `${mended} mended,5 too late,${35 - mended} stopped` || shown;
    }, SOON)
    .toBe(true);
  await see('Stopped by patient');
  await page.getByRole('link', { name: '5 too late' }).click();
  await expect
    .poll(async () => (await page.locator('.rows .id').allInnerTexts()).toSorted(), SOON)
    .toEqual(newest.toSorted());
});

test('a discard behind a queued redrive is warned of, and has no effect', async () => {
  const ids = idsOf('twice', 10);
  await fail('Twice', ids);
  bank.fault = '';
  await payer.stop();
  await openCause('Twice');
  await press('Redrive 10');
  await confirm('Redrive 10 dead letters', 'first');
  await expectRepair().toEqual(['Waiting for billing', '10 queued']);

  // A minute passes, after which they can be asked for again.
  await box.until('the commands to be read back', async () => {
    return (
      (
        await box.query(
          database,
          `select from console.repair_letters where outcome = 'queued' and position is null`,
        )
      ).length === 0
    );
  });
  for (const table of ['repair_letters', 'dead_letters'])
    await box.query(database, `update console.${table} set sent_at = sent_at - interval '1 minute'`);
  await openCause('Twice');
  await see('10 with a command queued');
  await press('Discard');
  await see(/A redrive of 10 dead letters by first .* is already queued/);
  await confirm('Discard 10 dead letters', 'second');
  await expectRepair().toEqual(['Waiting for billing', '10 queued']);

  const { length } = await box.records('quadrille.commands');
  const third = cli('dead-letters', 'discard', '--saga', 'twice-0', '--wait', '1m');
  await box.until('its command', async () => (await box.records('quadrille.commands')).length > length);
  payer = await box.start(billing, { deps: bank });
  await expectRepair().toEqual(['No effect', '10 settled by another repair']);
  await see(/A redrive by first .* came first, with the outcome: mended/);
  expect(await third).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/warning: A redrive by first .* is already queued for 1 dead letter/),
    stdout: expect.stringMatching(/settled first by a redrive of first .*: redriven, and worked/),
  });
  await expect
    .poll(async () => (await get('repairs?limit=3')).items, SOON)
    .toMatchObject([
      { elsewhere: true, only: { sagaId: 'twice-0' }, outcomes: { superseded: 1 } },
      { action: 'discard', outcomes: { superseded: 10, discarded: 0 } },
      { action: 'redrive', outcomes: { mended: 10 } },
    ]);
  expect(await charged(ids)).toBe(10);
});

test("the CLI's repair is listed, and Ctrl-C stops it", async () => {
  const before = await charged(idsOf('slow', 40));
  const args = [BIN, 'dead-letters', 'redrive', '--cause', 'Slow', '--rate', '1'];
  const child = spawn(process.execPath, args, { env: { ...box.env(billing), USER: 'terminal' } });
  onTestFinished(() => void child.kill());
  await open('repairs');
  await see(/by terminal@/);
  expect(await page.getByRole('button', { name: 'Stop' }).count()).toBe(0);
  child.kill('SIGINT');
  expect(await once(child, 'exit')).toEqual([130, null]);
  await see(/Stopped by terminal@/);
  await expect.poll(async () => (await get('repairs')).items[0].state, SOON).toBe('finished');
  const mended = (await charged(idsOf('slow', 40))) - before;
  await expectRepair().toEqual(['Stopped', `${mended} mended`, `${35 - before - mended} stopped`]);
});

test('an unreadable record is shown as text, with its headers and place, and Discard comes first', async () => {
  const headers = { producer: 'legacy-export', authorization: 'Bearer sesame' };
  await box.sendRaw(Noted, {
    key: 'memo-1',
    value: Buffer.from(`{"note": "<b>café</b>"}${' '.repeat(300)}end`),
    headers,
  });
  await open('dead-letters?handler=memo');
  await page.locator('summary').click();
  await see(/"note": "<b>café<\/b>"\} +end/);
  await see('producer: legacy-export');
  await see(/booking\.noted, partition 0, offset 0/);
  expect(await page.locator('main').innerText()).not.toContain('sesame');
  expect(await page.locator('.details button').allInnerTexts()).toEqual(['Discard', 'Redrive']);
});

test('with Kafka cut a repair says that it cannot send, and goes on afterwards', async () => {
  await openCause('HTTP 403');
  await press('Redrive 2');
  await see('2 dead letters failed again after an earlier redrive');
  link.cut();
  await confirm('Redrive 2 dead letters', 'unlucky');
  await expectRepair().toEqual(['Cannot send', '2 not sent yet']);
  await see(/Kafka.* It goes on by itself/);
  link.mend();
  await expectRepair().toEqual(['Mended', '2 mended']);
  await open('repairs');
  await see('by hasty');
  expect(pageErrors).toEqual([]);
});

test('a console on an empty database lists the same repairs, with the same outcomes', async () => {
  const rebuilt = await startConsole({ ...options, database: await box.createDatabase() });
  onTestFinished(() => rebuilt.stop());
  const history = async (from: typeof running) => {
    const { items = [] } = await get('repairs', from);
    return Promise.all(
      items.map(async ({ id, ...repair }: Record<string, unknown>) => {
        const letters = (await get(`repairs/${Number(id)}/dead-letters`, from)).items;
        return { ...repair, letters, elsewhere: undefined, stoppedAt: undefined };
      }),
    );
  };
  await expect
    .poll(() => get('sagas?id=denied&status=completed'), SOON)
    .toMatchObject({ items: { length: 2 } });
  expect(await history(running)).toHaveLength(9);
  await expect.poll(() => history(rebuilt), SOON).toEqual(await history(running));
});
