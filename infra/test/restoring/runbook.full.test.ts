import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { startConsole } from '@quadrille/console';
import { type RunningParticipant, Unavailable } from '@quadrille/core';
import { sandbox } from '@quadrille/testing';
import { pino } from 'pino';
import { expect, onTestFinished, test } from 'vitest';
import { cashier } from './cashier.ts';
import { Charged, Closed, Dropped, Opened, Shipped } from './flow.ts';
import { sale, till } from './till.ts';

const root = join(import.meta.dirname, '../../..');
const page = readFileSync(join(root, 'docs/restoring.md'), 'utf8');

/** The shell commands under one of the page's headings, a block each. */
function blocksOf(heading: string) {
  const section = page.split(/^#+ /m).find((text) => text.startsWith(`${heading}\n`))!;
  return [...section.matchAll(/```sh\n([^]*?)```/g)].map(([, block]) => block!);
}

async function incident() {
  const box = await sandbox([till, cashier]);
  const folder = mkdtempSync(join(tmpdir(), 'restoring-'));
  onTestFinished(() => box.close().finally(() => rmSync(folder, { recursive: true })));
  const before = new Date(Date.now() - 60_000).toISOString();
  const restored = await box.createDatabase();

  async function shell(blocks: string[], who: { name: string }, database: string) {
    const env = {
      ...box.env(who),
      PATH: process.env.PATH,
      DATABASE_URL: database,
      BACKUP: join(folder, 'backup'),
      BEFORE: before,
      PARTICIPANT: who.name,
      MODULE: join(import.meta.dirname, `${who.name}.ts`),
      START_EVENT: Opened.name,
      STEP: 'charge',
      BIN: join(root, 'packages/cli/bin/quadrille.js'),
    };
    const script = ['quadrille() { node "$BIN" "$@"; }', ...blocks].join('\n');
    return (await promisify(execFile)('bash', ['-euc', script], { cwd: folder, env })).stdout;
  }
  return {
    box,
    restored,
    shell,
    async open(origin: RunningParticipant, ...ids: string[]) {
      for (const id of ids) await origin.transaction((tx) => origin.begin(tx, sale, id, { cents: 1 }));
    },
    async close(...ids: string[]) {
      for (const id of ids) await box.send(Shipped, id, { cents: 1 });
      for (const id of ids) await box.waitFor(Closed, id);
    },
    async rows() {
      const rows = await box.query<{ row: string }>(
        restored,
        `select saga_id || ' ' || what as row from rows`,
      );
      return rows.map(({ row }) => row).toSorted();
    },
    async endings() {
      const events = [...(await box.eventsOf(Closed)), ...(await box.eventsOf(Dropped))];
      return [...new Map(events.map((e) => [e.id, `${e.sagaId} ${e.type}`])).values()].toSorted();
    },
  };
}

const PATIENTLY = { timeout: 30_000 };

test("an origin's database", async () => {
  const t = await incident();
  const origin = await t.box.start(till);
  await t.open(origin, 'closed', 'shipped');
  await t.shell(blocksOf('Backing up'), till, t.box.databaseUrl(till));
  await t.open(origin, 'later-closed', 'later-open');
  await t.close('closed', 'later-closed');
  // The old database takes this event, and is lost before the ending leaves it.
  await t.box.query(till, `update quadrille.states set status = 'completed' where saga_id = 'shipped'`);
  await t.box.send(Shipped, 'shipped', { cents: 1 });
  // Until the group has committed an offset, there is nothing to rewind, and so nothing to refuse.
  await expect
    .poll(
      () => t.shell(['quadrille rewind till --to 1h'], till, t.restored).then(() => '', String),
      PATIENTLY,
    )
    .toContain('still has members');
  await origin.stop();

  await t.shell(blocksOf('Every service'), till, t.restored);
  await t.box.start(till, { database: t.restored });
  await expect
    .poll(() => t.rows(), PATIENTLY)
    .toEqual(['closed closed', 'later-open unknown-saga', 'shipped closed']);
  await expect
    .poll(() => t.endings(), PATIENTLY)
    .toEqual([
      'closed sale.closed',
      'later-closed sale.closed',
      'later-open sale.dropped',
      'shipped sale.closed',
    ]);
  expect(await t.box.notes()).toContainEqual(
    expect.objectContaining({ reason: 'requested', adopted: 1, forgotten: 1 }),
  );
  const listed = await t.shell(blocksOf('An origin'), till, t.restored);
  expect(listed).toMatch(/"later-closed".*"cents":1[^]*"later-closed"/);
}, 120_000);

test("a participant's database", async () => {
  const t = await incident();
  const charges = new Map<string, string>();
  const [origin, payer] = await Promise.all([
    t.box.start(till),
    t.box.start(cashier, { deps: { charges, vet: () => true } }),
  ]);
  const dropped = 'dropped "é"';
  await t.open(origin, 'early');
  await t.box.waitFor(Charged, 'early');
  await t.shell(blocksOf('Backing up'), cashier, t.box.databaseUrl(cashier));
  await t.open(origin, 'late', 'fickle', dropped);
  for (const id of ['late', 'fickle', dropped]) await t.box.waitFor(Charged, id);
  await t.close('early', 'late', 'fickle');
  await payer.stop();
  await origin.transaction((tx) => origin.cancel(tx, sale, dropped, 'Too slow.'));
  const charged = new Map(charges);

  await t.shell(blocksOf('Every service'), cashier, t.restored);
  // One step decides otherwise this time, and one is overtaken by its undo.
  const vet = (sagaId: string) => {
    if (sagaId === dropped) throw new Unavailable('Not yet.');
    return sagaId !== 'fickle';
  };
  await t.box.start(cashier, { database: t.restored, deps: { charges, vet } });
  await expect
    .poll(() => t.box.query(t.restored, 'select status from quadrille.states order by saga_id'), PATIENTLY)
    .toEqual(['blocked', 'confirmed', 'refused', 'confirmed'].map((status) => ({ status })));
  expect(await t.rows()).toEqual(['early charged', 'late charged']);
  expect(charges).toEqual(charged);
  expect(await t.endings()).toEqual([
    `${dropped} sale.dropped`,
    'early sale.closed',
    'fickle sale.closed',
    'late sale.closed',
  ]);

  const keys = (await t.shell(blocksOf('Forgotten calls'), cashier, t.restored)).match(/[\da-f]{32}/g);
  expect(keys?.map((key) => charges.get(key))).toEqual([dropped, 'fickle']);
  await expect
    .poll(() => t.shell(blocksOf('A participant'), cashier, t.restored), PATIENTLY)
    .toContain('fickle');
}, 120_000);

test("the console's database", async () => {
  const t = await incident();
  const origin = await t.box.start(till);
  async function trackUntil(database: string, status: string, ids: string[]) {
    const running = await startConsole({
      ...t.box.cluster,
      database,
      port: 0,
      logger: pino({ level: 'silent' }),
    });
    const listed = async () => {
      const { items } = JSON.parse(await (await fetch(`${running.url}/api/sagas?status=${status}`)).text());
      return items.map(({ id }: { id: string }) => id).toSorted();
    };
    onTestFinished(() => running.stop());
    await expect.poll(listed, PATIENTLY).toEqual(ids);
    await running.stop();
  }
  const original = await t.box.createDatabase();
  await t.open(origin, 'early');
  await trackUntil(original, 'running', ['early']);
  await t.shell(blocksOf('Backing up'), till, original);
  await t.open(origin, 'late');
  await t.close('early', 'late');
  await trackUntil(original, 'completed', ['early', 'late']);

  await t.shell(blocksOf('Every service').slice(0, 1), till, t.restored);
  await trackUntil(t.restored, 'completed', ['early', 'late']);
  await trackUntil(await t.box.createDatabase(), 'completed', ['early', 'late']);
}, 120_000);
