import { spawn } from 'node:child_process';
import { sandbox } from '@quadrille/testing';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { otherClient } from '../../../core/test/kafka/harness.ts';
import { BIN } from '../quadrille.ts';
import { billing, Charged, Confirmed, desk, Dropped, Noted, Seated, seating } from './bookings.ts';
import { begin, closedAddress, commandIn, jsonLines } from './system.ts';

// One incident, from finding it to repairing it. Each test begins where the last one ended.
const box = await sandbox([desk, billing, seating]);
afterAll(() => box.close());
const bank = { fault: 'The ledger is \u001B[31mlocked', calls: [] };
const [origin, payer, seater] = await Promise.all([
  box.start(desk),
  box.start(billing, { deps: bank }),
  box.start(seating),
]);
const cli = commandIn(box);
const json = async (...args: string[]) => JSON.parse((await cli(...args, '--json')).stdout);
const FRAGILE = ['f-1', 'f-2', 'f-3', 'f-4'];

beforeAll(async () => {
  await begin(origin, 'good', 10);
  await begin(origin, 'dear', 5000);
  await Promise.all([box.waitFor(Confirmed, 'good'), box.waitFor(Dropped, 'dear')]);
  await seater.stop();
  await begin(origin, 'unseated', 10);
  for (const id of FRAGILE) await begin(origin, id, 20, 'fragile');
  await box.sendRaw(Noted, { value: Buffer.from('not avro') });
  await box.waitFor(Charged, 'unseated');
  await box.until(
    'dead letters',
    async () => (await box.notes()).filter(({ type }) => type === 'dead-letter').length === 5,
  );
});

test('sagas lists the newest, with a status filter and a limit', async () => {
  const [filtered, table] = await Promise.all([
    json('sagas', '--status', 'needs-attention', '--limit', '3'),
    cli('sagas'),
  ]);
  expect(filtered).toMatchObject({
    items: [{ id: 'f-4' }, { id: 'f-3' }, { id: 'f-2' }],
    total: 4,
    counts: { running: 1, compensating: 0, 'needs-attention': 4, completed: 1, cancelled: 1 },
  });
  expect(table.stdout).toMatch(/^dear +booking +cancelled .* over the limit$/m);
  expect(table.stdout).toMatch(/^unseated +booking +running .* seating owes booking.seated$/m);
  expect(table.stdout).not.toContain('\u001B');
});

test('sagas --stuck says who owes what and why, and exits 1', async () => {
  const { code, stdout, stderr } = await cli('sagas', '--stuck', '--patience', '0s');
  const [, first, second, rest] = stdout.split('\n');
  expect(first).toMatch(/^4 +billing\/charge +booking.charged +dead-letter .* The ledger is .* for #$/);
  expect(second).toMatch(/^1 +seating\/seat +booking.seated +silent .* unseated /);
  expect(rest).toBe('');
  expect(stderr).toContain('quadrille dead-letters redrive --participant billing --handler charge');
  expect(code).toBe(1);
});

test("one saga's timeline has its payloads, or goes without while the registry is down", async () => {
  const down = `http://${await closedAddress()}`;
  const [saga, degraded, unknown] = await Promise.all([
    json('sagas', 'f-1'),
    commandIn(box, { SCHEMA_REGISTRY_URL: down })('sagas', 'good'),
    cli('sagas', 'nobody'),
  ]);
  expect(saga).toMatchObject({
    status: 'needs-attention',
    waitingOn: [{ participant: 'billing', event: 'booking.charged' }],
    timeline: [{ type: 'booking.requested', data: { cents: 20, way: 'fragile' } }, { type: 'dead-letter' }],
  });
  expect(degraded.stdout).toMatch(/desk\/booking +booking.confirmed +\(The schema registry gave no answer/);
  expect(degraded.stderr.match(/warning/g)).toHaveLength(1);
  expect(degraded.code).toBe(0);
  expect(unknown).toMatchObject({ code: 1, stderr: expect.stringContaining('No saga has the id "nobody"') });
});

test('a Kafka that cannot be reached is named', async () => {
  const address = await closedAddress();
  const { code, stderr } = await commandIn(box, { KAFKA_BROKERS: address })('dead-letters');
  expect(stderr).toContain(`Cannot reach Kafka at ${address}`);
  expect(code).toBe(1);
});

test('a login that fails is named, with its mechanism', async () => {
  const login = { KAFKA_SASL_MECHANISM: 'plain', KAFKA_SASL_USERNAME: 'a', KAFKA_SASL_PASSWORD: 'b' };
  const { code, stderr } = await commandIn(box, login)('dead-letters');
  expect(stderr).toMatch(/Cannot log in to Kafka at \S+ with plain: .* Check the login/);
  expect(code).toBe(1);
});

test('dead letters are listed by filter, and shown with their payload and stack', async () => {
  const { items, total } = await json('dead-letters', '--cause', 'LEDGER IS', '--limit', '1');
  expect(total).toBe(4);
  const { stdout } = await cli('dead-letters', 'show', items[0].id);
  expect(stdout).toMatch(/^Payload +{"cents":20,"way":"fragile"}$/m);
  expect(stdout).toContain('bookings.ts');
});

test('nothing is sent without a choice, with an empty filter, or in a dry run', async () => {
  const [redrive, discard, dry] = await Promise.all([
    cli('dead-letters', 'redrive'),
    cli('dead-letters', 'discard', '--cause', ''),
    json('dead-letters', 'discard', '--all', '--dry-run'),
  ]);
  expect([redrive.code, discard.code, dry.total]).toEqual([2, 2, 5]);
  expect(await box.records('quadrille.commands')).toEqual([]);
});

test('a redrive reports work that fails again', async () => {
  const { code, stdout } = await cli('dead-letters', 'redrive', '--saga', 'f-1');
  expect(stdout).toMatch(/^1 dead letter of billing redriven, and failed again, such as with: The ledger/);
  expect(code).toBe(1);
});

test('one paced redrive repairs them all, and tail shows it happen', async () => {
  const tail = spawn(process.execPath, [BIN, 'tail', '--saga', 'f-2', '--json'], { env: box.env(billing) });
  onTestFinished(() => void tail.kill());
  const heard = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) tail[name].on('data', (chunk) => (heard[name] += chunk));
  await Promise.all([
    box.start(seating),
    box.until('tail to follow', () => heard.stderr.includes('Following')),
  ]);

  bank.fault = '';
  const { code, stdout } = await cli('dead-letters', 'redrive', '--handler', 'charge', '--rate', '10');
  expect({ code, stdout }).toEqual({ code: 0, stdout: '4 dead letters of billing redriven, and worked.\n' });
  await Promise.all(FRAGILE.map((id) => box.waitFor(Confirmed, id)));
  const sent = (await box.records('quadrille.commands')).slice(1).map(({ timestamp }) => timestamp);
  expect(Math.max(...sent) - Math.min(...sent)).toBeGreaterThanOrEqual(200);

  await box.until('tail to catch up', () => heard.stdout.match(/\n/g)?.length === 5);
  expect(
    jsonLines(heard.stdout)
      .map(({ type }) => type)
      .toSorted((a, b) => a.localeCompare(b)),
  ).toEqual(['booking.charged', 'booking.confirmed', 'booking.seated', 'recovered', 'redriven']);
  expect(await cli('sagas', '--stuck')).toMatchObject({ code: 0, stdout: '' });
});

test('a request that its participant has not confirmed is reported, and takes effect when it is back', async () => {
  await payer.stop();
  const { code, stdout } = await cli('dead-letters', 'discard', '--all', '--wait', '200ms', '--json');
  expect(JSON.parse(stdout).items).toMatchObject([{ handler: 'memo', sagaId: null, outcome: 'unconfirmed' }]);
  expect(code).toBe(1);

  await box.start(billing, { deps: bank });
  await box.until('the discard', async () => (await box.notes()).some(({ type }) => type === 'discarded'));
  expect(await json('dead-letters')).toEqual({ items: [], total: 0 });
});

test('sagas --stuck names records that Kafka removed unread', async () => {
  await origin.stop();
  const topic = box.cluster.topicFor(Seated.name);
  await box.sendRaw(Seated, ...Array.from({ length: 3 }, () => ({ key: 'removed' })));
  const admin = await otherClient().admin();
  const partitions = await admin.fetchTopicOffsets(topic);
  await admin.deleteTopicRecords({ topic, partitions });
  await box.start(desk);
  await box.until('the note', async () => (await box.notes()).some(({ type }) => type === 'records-lost'));

  const [{ stderr }, { losses }] = await Promise.all([cli('sagas', '--stuck'), json('sagas', '--stuck')]);
  expect(stderr).toMatch(
    /warning: desk, at .*booking.seated\[\d\] were removed from Kafka before they were read/,
  );
  expect(losses).toContainEqual(expect.objectContaining({ participant: 'desk', topic }));
});
