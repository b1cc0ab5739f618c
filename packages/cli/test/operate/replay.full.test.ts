import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { kafkaTransport } from '@quadrille/core/internal/cluster';
import { sandbox } from '@quadrille/testing';
import { pino } from 'pino';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { BIN, folderWith, quadrille } from '../quadrille.ts';
import {
  billing,
  book,
  Charged,
  Confirmed,
  desk,
  Dropped,
  Noted,
  Refunded,
  Requested,
  seating,
} from './bookings.ts';
import { begin, commandIn, jsonLines, MODULE } from './system.ts';

const box = await sandbox([desk, billing, seating]);
afterAll(() => box.close());
const bank = { fault: 'The ledger is locked', calls: [] as string[] };
const [origin, payer] = await Promise.all([
  box.start(desk),
  box.start(billing, { deps: bank }),
  box.start(seating),
]);
const cli = commandIn(box);
const SEED = `insert into ledger values ('vouchers', 3);`;
const VOUCHERS = Array.from({ length: 8 }, (_, n) => `voucher-${n}`);
const ledger = (database: string | typeof billing) => box.query(database, 'select * from ledger order by id');

beforeAll(async () => {
  await box.query(billing, SEED);
  await begin(origin, 'small', 100);
  await begin(origin, 'middling', 600);
  await begin(origin, 'dear', 5000);
  await begin(origin, 'card', 700, 'card');
  await begin(origin, 'card-undone', 13, 'card');
  await begin(origin, 'fragile', 20, 'fragile');
  // They race for three vouchers, across partitions.
  await Promise.all(VOUCHERS.map((id) => begin(origin, id, 1, 'voucher')));
  await box.until('a dead letter', async () => (await box.notes('fragile')).length > 0);
  await box.query(desk, `update quadrille.states set deadline = now() where saga_id = 'fragile'`);
  await box.until(
    '14 endings',
    async () => [...(await box.eventsOf(Confirmed)), ...(await box.eventsOf(Dropped))].length === 14,
  );
  await box.until('the empty undo', async () =>
    (await box.notes('fragile')).some(({ type }) => type === 'empty-undo'),
  );
  await box.until('every mail', () => bank.calls.filter((call) => call.startsWith('mail')).length === 6);

  // Billing comes back to a request and its cancellation, and may take either first.
  await payer.stop();
  await begin(origin, 'withdrawn', 10);
  await box.waitFor(Requested, 'withdrawn');
  await origin.transaction((tx) => origin.cancel(tx, book, 'withdrawn', 'changed my mind'));
  await box.waitFor(Dropped, 'withdrawn');
  await box.start(billing, { deps: bank });
  await box.until(
    'billing to settle it',
    async () =>
      (await box.notes('withdrawn')).some(({ type }) => type === 'empty-undo') ||
      (await box.eventsOf(Refunded, 'withdrawn')).length > 0,
  );
  await box.until(
    'seating to settle it',
    async () =>
      (await box.query(seating, `select from quadrille.states where saga_id = 'withdrawn'`)).length > 0,
  );
});

/** `setup` is the source of the module that supplies `deps`. */
async function into(name: string, setup: string, ...args: string[]) {
  const folder = folderWith({ 'seed.sql': `\uFEFF${SEED}\r\n`, 'setup.mjs': setup });
  const flags = [
    '--module',
    MODULE,
    '--setup',
    join(folder, 'setup.mjs'),
    '--seed',
    join(folder, 'seed.sql'),
  ];
  return cli('replay', '--into', name, ...flags, ...args);
}
const AS_LIVE = `export const deps = { fault: 'The ledger is locked', calls: { push: (call) => console.error('outside:', call) } };`;

function keptDatabase(stderr: string) {
  const [name] = /quadrille_replay_\w+/.exec(stderr)!;
  onTestFinished(() => box.stack.dropDatabase(name));
  return box.stack.databaseUrl(name);
}

describe('printing', () => {
  test('a saga comes decoded, in causal order', async () => {
    const { stdout } = await cli('replay', '--saga', 'card-undone');
    expect(stdout.match(/booking\.\w+ +{.*}/g)?.map((line) => line.replace(/ +/, ' '))).toEqual([
      'booking.requested {"cents":13,"way":"card"}',
      'booking.charged {"cents":13,"way":"card"}',
      'booking.unseated {"cents":13,"way":"card"}',
      'booking.refunded {"cents":13,"way":"card"}',
      'booking.dropped {"cents":0,"way":"event"}',
    ]);
  });

  test('topic, offset and time select exactly their records', async () => {
    const records = await box.records(Requested);
    const { partition } = records[0]!;
    const [since, until] = [records[1]!.timestamp, records.at(-1)!.timestamp];
    const select = async (...args: string[]) =>
      jsonLines((await cli('replay', '--json', '--topic', 'booking.requested', ...args)).stdout);
    const [byOffset, byTime] = await Promise.all([
      select('--partition', `${partition}`, '--from-offset', '1', '--to-offset', '2'),
      select('--since', new Date(since).toISOString(), '--until', new Date(until).toISOString()),
    ]);
    expect(byOffset).toMatchObject([1, 2].map((offset) => ({ partition, offset })));
    const inRange = records.filter(({ timestamp }) => timestamp >= since && timestamp < until);
    expect(new Set(byTime.map(({ sagaId }) => sagaId))).toEqual(
      new Set(inRange.map(({ key }) => String(key))),
    );
  });

  test('an export reads back, and replays, with no Kafka and no registry', async () => {
    const cwd = folderWith({});
    const [live] = await Promise.all([
      cli('replay', '--json'),
      cli('replay', '--export', join(cwd, 'all.jsonl')),
    ]);
    const offline = (...args: string[]) => quadrille(['replay', '--file', 'all.jsonl', ...args], { cwd });
    const [printed, replayed] = await Promise.all([
      offline('--json'),
      offline(
        '--saga',
        'card-undone',
        '--into',
        'billing',
        '--module',
        MODULE,
        '--scratch',
        box.databaseUrl(desk),
      ),
    ]);
    expect(new Set(printed.stdout.split('\n'))).toEqual(new Set(live.stdout.split('\n')));
    expect(replayed).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('Replayed 1 saga into billing: 0 differ'),
    });

    const [original] = await box.records(Charged);
    const line = jsonLines(readFileSync(join(cwd, 'all.jsonl'), 'utf8')).find(
      ({ headers }) => headers?.ce_id === String(original!.headers.ce_id),
    );
    expect(Buffer.from(line.value.base64, 'base64')).toEqual(original!.value);
  });
});

describe('--into', () => {
  test('unchanged code differs in nothing, calls no effect and publishes nothing', async () => {
    const transport = kafkaTransport(box.cluster.kafka, pino({ level: 'silent' }));
    onTestFinished(() => transport.close());
    const topics = [Requested, Charged].map(({ name }) => box.prefix + name);
    const state = async () => [
      (await transport.offsets(topics)).map(({ end }) => end),
      await ledger(billing),
    ];
    const before = await state();
    const { code, stdout, stderr } = await into('billing', AS_LIVE, '--keep');
    const scratch = keptDatabase(stderr);

    expect({ code, stdout }).toEqual({ code: 0, stdout: '' });
    expect(stderr).not.toContain('outside:');
    expect(stderr).toContain('2 recorded verdicts stood in');
    expect(stderr).toContain('Replayed 15 sagas into billing: 0 differ.');
    expect(await ledger(scratch)).toEqual(await ledger(billing));
    expect(await state()).toEqual(before);
  });

  test('a changed handler shows exactly the sagas whose outcome changes', async () => {
    const { code, stdout } = await into('billing', 'export const deps = { limit: 500 };', '--json');
    const names = (facts: { type?: string; kind: string }[]) => facts.map(({ type, kind }) => type ?? kind);
    expect(
      jsonLines(stdout).map(({ sagaId, recorded, replayed }) => [sagaId, names(recorded), names(replayed)]),
    ).toEqual([
      ['card', ['calling', 'booking.charged'], ['booking.declined']],
      ['fragile', ['failure'], ['booking.charged', 'booking.refunded']],
      ['middling', ['booking.charged'], ['booking.declined']],
    ]);
    expect(code).toBe(1);
  });

  test('an origin begins through the setup module, and meets its recorded deadlines and cancellations', async () => {
    const setup = `export const begin = ({ tx, sagaId, data }) => tx.query('insert into ledger values ($1, $2)', [sagaId, data.cents]);`;
    expect(await into('desk', setup)).toMatchObject({
      code: 0,
      stdout: '',
      stderr: expect.stringContaining('Replayed 15 sagas into desk'),
    });
  });

  test('an origin that lacks its setup module is told so before it is told to seed', async () => {
    const { code, stderr } = await cli('replay', '--saga', 'small', '--into', 'desk', '--module', MODULE);
    expect(code).toBe(1);
    expect(stderr).toMatch(/"begin" of a module, and name that with --setup[^]*If they still differ/);
  });

  test("a copy's dedupe rows skip nothing, a range replays whole sagas, and the original is untouched", async () => {
    const before = await ledger(billing);
    const args = ['--module', MODULE, '--copy', box.databaseUrl(billing), '--keep'];
    const { code, stderr } = await cli(
      'replay',
      '--topic',
      'booking.confirmed',
      '--saga',
      'small',
      '--into',
      'billing',
      ...args,
    );
    const copy = keptDatabase(stderr);
    expect(stderr).toContain('the copy had already handled 1 saga');
    expect(code).toBe(0);
    expect(await ledger(copy)).toContainEqual({ id: 'small', amount: 200 });
    expect(await ledger(billing)).toEqual(before);
  });

  // This `begin` writes no row, so the saga's completion fails and there is a difference to print.
  test.each([
    ['Ctrl-C', `process.kill(process.pid, 'SIGINT'); await new Promise(() => {});`, 130],
    ['its reader has left', '', 1],
  ])(
    'under a debugger a handler has a day, and the database is dropped after %s',
    async (how, last, code) => {
      const probe = `export async function begin({ tx }) {
      const { rows } = await tx.query("select current_database() as name, current_setting('idle_in_transaction_session_timeout') as idle");
      console.error('probe', JSON.stringify(rows[0]));
      ${last}
    }`;
      const setup = join(folderWith({ 'probe.mjs': probe }), 'probe.mjs');
      const args = ['replay', '--saga', 'small', '--into', 'desk', '--module', MODULE, '--setup', setup];
      const child = spawn(process.execPath, ['--inspect=127.0.0.1:0', BIN, ...args], { env: box.env(desk) });
      if (how === 'its reader has left') child.stdout.destroy();
      else child.stdout.resume();
      const [stderr] = await Promise.all([text(child.stderr), once(child, 'close')]);
      const { name, idle } = JSON.parse(/^probe (.*)/m.exec(stderr)![1]!);
      expect({ idle, code: child.exitCode }).toEqual({ idle: '86401s', code });
      expect(await box.query(billing, 'select from pg_database where datname = $1', [name])).toEqual([]);
    },
  );
});

describe('--redeliver', () => {
  test('every copy is skipped, even that of a record with no headers', async () => {
    const memos = async () =>
      (await box.query<{ amount: number }>(billing, `select amount from ledger where id = 'memos'`))[0]!
        .amount;
    const bare = {
      ce_id: undefined,
      ce_time: undefined,
      ce_type: undefined,
      ce_source: undefined,
      ce_specversion: undefined,
    };
    await box.send(Noted, 'small', { cents: 1, way: 'memo' }, bare);
    await box.until('the memo', async () => (await memos()) === 7);
    const ids = async () => new Set((await box.events()).map(({ id }) => id));
    const before = await ids();

    const { code, stdout, stderr } = await cli('replay', '--saga', 'small', '--redeliver', 'billing');
    expect({ code, stdout }).toEqual({ code: 0, stdout: 'Redelivered 3 events to billing.\n' });
    expect(stderr).toMatch(/(desk, seating|seating, desk) will skip/);
    const [original, copy] = await box.records(Noted);
    expect(copy!.value).toEqual(original!.value);
    expect(await ids()).toEqual(before);

    // It follows the copy in its partition, so once it is handled the copy has been too.
    const { headers } = await box.send(Noted, 'small', { cents: 2, way: 'memo' });
    await box.until(
      'the next memo',
      async () =>
        (await box.query(billing, 'select from quadrille.inbox where event_id = $1', [headers.ce_id]))
          .length > 0,
    );
    expect(await memos()).toBe(8);
  });

  test('a range older than the dedupe rows of any subscriber is refused whole', async () => {
    await box.start(seating, { pruneAfter: '1h' });
    await box.until('its announcement', async () =>
      (await box.records('quadrille.declarations')).some(({ value }) =>
        String(value).includes('pruneAfterMs'),
      ),
    );
    await box.send(Dropped, 'ancient', { cents: 0, way: 'old' }, { ce_sagastart: '2020-01-01T00:00:00Z' });
    const before = (await box.records(Dropped)).length;
    const [old, unselected] = await Promise.all([
      cli('replay', '--topic', 'booking.dropped', '--redeliver', 'billing'),
      cli('replay', '--redeliver', 'billing'),
    ]);
    expect(old).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/"seating" .* forgets sagas after 60m.* 2020-01-01/),
    });
    expect(unselected.code).toBe(2);
    expect(await box.records(Dropped)).toHaveLength(before);
  });
});
