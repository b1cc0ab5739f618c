import { request } from 'node:http';
import { ownTopics } from '@quadrille/core/internal/wire';
import { type Sandbox, sandbox } from '@quadrille/testing';
import { pino } from 'pino';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { type ConsoleOptions, type RunningConsole, startConsole } from '../src/index.ts';
import { announce, Asked, Booked, Dropped, Held, journal, noteOf, Released, seats, trips } from './trip.ts';

let box: Sandbox;
let database: string;
let running: RunningConsole;
const rome = { city: 'Rome' };
const logger = pino({ level: process.env.LOG_LEVEL ?? 'silent' });
const start = (options: Partial<ConsoleOptions> = {}) =>
  startConsole({ ...box.cluster, database, port: 0, stuckAfter: '10m', logger, ...options });

const get = async (path: string, from = running) => JSON.parse(await (await fetch(from.url + path)).text());
const expectSoon = (path: string, from?: RunningConsole) =>
  expect.poll(() => get(path, from), { timeout: 20_000 });
async function post(path: string, body?: object) {
  const headers = body && { 'content-type': 'application/json' };
  const response = await fetch(running.url + path, { method: 'POST', headers, body: JSON.stringify(body) });
  return { ...JSON.parse(await response.text()), status: response.status };
}
/** Through `node:http`, since `fetch` sets Host and Sec-Fetch-Site itself. */
const statusOf = (method: string, url: string, headers = {}) =>
  new Promise((resolve, reject) => {
    request(url, { method, headers, agent: false }, (response) => resolve(response.resume().statusCode))
      .on('error', reject)
      .end();
  });
const commands = async (prefix: string) =>
  (await box.records(ownTopics.commands.name))
    .map((record) => ({ ...ownTopics.commands.parse(record.value)!, at: record.timestamp }))
    .filter(({ deadLetterId }) => deadLetterId.startsWith(prefix));

beforeAll(async () => {
  box = await sandbox([trips, seats]);
  database = await box.createDatabase();
  running = await start();
});
afterAll(async () => {
  await running?.stop();
  await box?.close();
});

describe('tracking', () => {
  test('finds topics as participants announce themselves, and reconsiders unfinished sagas', async () => {
    await expectSoon('/api/overview').toMatchObject({ flows: [], participants: [] });
    await box.send(Asked, 'first', rome);
    await announce(box, trips);
    await expectSoon('/api/sagas/first').toMatchObject({
      status: 'running',
      waitingOn: [{ participant: 'trips' }],
    });
    await announce(box, seats);
    await expectSoon('/api/sagas?id=first').toMatchObject({
      items: [{ holdups: [{ participant: 'seats', owes: 'trip.held' }] }],
    });
  });

  test('sums up what Kafka has lost lately, counting each note once', async () => {
    const lost = (type: string, more: object) =>
      noteOf('of no saga', type, { sagaId: null, topic: 'trip.dropped', partition: 0, ...more });
    const repeated = lost('records-lost', { from: 10, to: 40 });
    await journal(
      box,
      lost('records-lost', { from: 0, to: 10, time: '2020-01-01T00:00:00.000Z' }),
      repeated,
      repeated,
      lost('records-lost', { topic: 'trip.asked', from: 0, to: 2 }),
      lost('offset-lost', {}),
    );
    await expectSoon('/api/overview').toMatchObject({
      losses: [
        { type: 'records-lost', participant: 'seats', topics: ['trip.asked', 'trip.dropped'], records: 32 },
        { type: 'offset-lost', participant: 'seats', topics: ['trip.dropped'], records: 0 },
      ],
    });
  });

  test('shows a timeline with payloads, whatever the order, duplicates and headers', async () => {
    const id = 'a/b ü%?';
    await box.send(Booked, id, rome);
    await box.sendRaw(Held, await box.send(Held, id, { city: 'a\0b' }));
    const { value } = await box.send(Asked, 'other', rome);
    await box.sendRaw(Asked, { key: id, value });
    await expectSoon(`/api/sagas/${encodeURIComponent(id)}`).toMatchObject({
      id,
      status: 'completed',
      waitingOn: [],
      timeline: [
        { type: 'trip.asked', participant: 'trips', payload: rome },
        { type: 'trip.held', participant: 'seats', payload: { city: 'a\0b' } },
        { type: 'trip.booked' },
      ],
    });
  });

  test('calls a cancelled saga compensating until its undo has come', async () => {
    for (const type of [Asked, Held, Dropped]) await box.send(type, 'undone', rome);
    await expectSoon('/api/sagas?status=compensating').toMatchObject({
      items: [{ id: 'undone', ending: 'cancelled' }],
    });
    await box.send(Released, 'undone', rome);
    await expectSoon('/api/sagas?status=cancelled').toMatchObject({ items: [{ id: 'undone', holdups: [] }] });
  });

  test('reports a service that says nothing, with its lag', async () => {
    await box.send(Asked, 'old', rome, { ce_time: new Date(Date.now() - 3_600_000).toISOString() });
    await expectSoon('/api/sagas?stuck=true&status=').toMatchObject({
      items: [{ id: 'old', status: 'running' }],
    });
    await expectSoon('/api/overview').toMatchObject({
      stuck: [{ state: 'silent', participant: 'seats', owes: 'trip.held', sagas: 1 }],
      participants: [{ name: 'seats', lag: 7 }, { name: 'trips' }],
    });
  });

  test('lists stuck work under an id that no saga has, until it is done', async () => {
    const unused = {
      flow: 'trip',
      work: 'answer',
      attempt: 9,
      nextAt: new Date().toISOString(),
      stuck: true,
    };
    await journal(box, noteOf('stray', 'retry', unused));
    await expectSoon('/api/sagas?stuck=true&id=stray').toMatchObject({
      items: [{ status: 'needs-attention', holdups: [{ state: 'stuck', handler: 'hold' }] }],
    });
    await expectSoon('/api/sagas/stray').toMatchObject({ timeline: [{ type: 'retry' }] });
    await journal(box, noteOf('stray', 'recovered'));
    await expectSoon('/api/sagas?id=stray').toMatchObject({ items: [] });
  });

  test('reads on past records that Postgres or Avro would refuse', async () => {
    const junk = Buffer.from([0, 255, 0, 1]);
    for (const topic of [Asked, ownTopics.journal.name])
      await box.sendRaw(topic, { value: junk }, { key: junk }, { key: 'junk', value: junk });
    await box.sendRaw(ownTopics.declarations.name, { key: 'junk', value: junk }, { key: 'gone' });
    await box.send(Asked, 'late', rome, { ce_time: '9999-12-31T23:59:59Z', ce_reason: 'a\0b' });
    const cause = { kind: '\0', message: `\0 \ud800 ${'long '.repeat(20_000)}` };
    await journal(
      box,
      noteOf('junk', 'dead-letter', { cause, handler: '\0', id: randomText(), time: '0000-01-01T00:00:00Z' }),
      noteOf('keyless', 'dead-letter', { sagaId: null, handler: 'intake' }),
    );
    await expectSoon('/api/sagas/junk').toMatchObject({
      status: 'needs-attention',
      timeline: [{ type: 'dead-letter' }, { payloadProblem: expect.stringContaining('cannot be read') }],
    });
    await expectSoon('/api/dead-letters').toMatchObject({
      items: [{ id: 'dead-keyless', sagaId: null }, { id: 'dead-junk' }],
    });
    await expectSoon('/api/sagas/late').toMatchObject({ status: 'running' });
  });

  test('reads on when an announcement names topics that do not exist', async () => {
    const flow = { name: 'gone', version: 1, starts: 'a', completes: 'b', cancels: 'c' };
    const handlers = [
      { kind: 'origin', name: 'gone', flow, completeOn: [], cancelOn: [], deadlineMs: 1e300 },
    ];
    const topics = { a: `${box.prefix}deleted`, b: 'not a topic!', c: '' };
    const value = JSON.stringify({
      name: 'zombie',
      handlers,
      topics,
      publishes: [],
      schemas: {},
      consumerGroup: '',
    });
    await box.sendRaw(ownTopics.declarations.name, { key: 'zombie', value: Buffer.from(value) });
    await expectSoon('/api/overview').toMatchObject({ flows: [{ name: 'trip' }, { name: 'gone' }] });
    await box.send(Held, 'first', rome);
    await expectSoon('/api/sagas/first').toMatchObject({ waitingOn: [{ event: 'trip.booked' }] });
    await expectSoon('/readyz').toMatchObject({ ready: true });
  });

  test('keeps both ends of a very long run of retries', async () => {
    await box.send(Asked, 'weeks', rome);
    const at = (second: number) => new Date(Date.now() + second * 1000).toISOString();
    const retries = Array.from({ length: 100 }, (_, n) =>
      noteOf('weeks', 'retry', { attempt: n + 1, time: at(n), nextAt: at(n + 1), stuck: n > 12 }),
    );
    await journal(box, ...retries);
    await expectSoon('/api/sagas/weeks').toMatchObject({
      problems: [{ state: 'stuck', attempts: 100 }],
      timeline: { length: 21 },
    });
  });
});

describe('repairs', () => {
  const ids = Array.from({ length: 30 }, (_, n) => `bulk-${n}`);

  test('a redrive by filter keeps its pace across a restart, and asking twice adds nothing', async () => {
    await Promise.all(ids.map((id) => box.send(Asked, id, rome)));
    const notes = ids.map((id) => noteOf(id, 'dead-letter'));
    await journal(box, ...notes);
    const filter = { participant: 'seats', handler: 'hold', cause: 'No seat map for #' };
    await expect
      .poll(async () => (await get('/api/overview')).stuck[0], { timeout: 20_000 })
      .toMatchObject({ ...filter, state: 'dead-letter', owes: 'trip.held', sagas: 30 });

    const ask = () => post('/api/dead-letters/redrive', { filter, rate: 20, by: 'operator-1' });
    const answers = await Promise.all([ask(), ask()]);
    expect(answers.map(({ accepted }) => accepted).toSorted((a, b) => a - b)).toEqual([0, 30]);
    await box.until('a command', async () => (await commands('dead-bulk')).length);
    await running.stop();
    expect((await commands('dead-bulk')).length).toBeLessThan(30);
    running = await start();
    await expectSoon('/api/repairs').toMatchObject({ items: [{ total: 30, sent: 30, done: 0, filter }] });

    const sent = await commands('dead-bulk');
    expect(new Set(sent.map(({ deadLetterId }) => deadLetterId)).size).toBe(30);
    expect(sent[0]).toMatchObject({
      type: 'redrive',
      participant: 'seats',
      requestedBy: 'operator-1 (console, 127.0.0.1)',
    });
    const times = sent.map(({ at }) => at);
    expect(Math.max(...times) - Math.min(...times)).toBeGreaterThan(1000);

    // The dead letters come again after their redrive, as from a relay that crashed.
    await journal(box, ...ids.map((id) => noteOf(id, 'redriven', { requestedBy: 'operator-1' })), ...notes);
    await expectSoon('/api/repairs').toMatchObject({ items: [{ done: 30 }] });
    expect(await get('/api/dead-letters?handler=hold')).toEqual({ items: [], next: null });
    expect(await post('/api/dead-letters/dead-bulk-1/redrive')).toMatchObject({ status: 202, accepted: 0 });
  });

  test('one dead letter is discarded by a POST with no body', async () => {
    expect(await post('/api/dead-letters/dead-keyless/discard')).toMatchObject({ status: 202, accepted: 1 });
    await expect
      .poll(() => commands('dead-keyless'), { timeout: 20_000 })
      .toMatchObject([{ type: 'discard' }]);
    expect(await post('/api/dead-letters/unknown/redrive')).toMatchObject({ status: 404 });
  });

  test.each([
    undefined,
    {},
    { filter: { participnat: 'seats' } },
    { filter: { handler: '' } },
    { filter: {}, rate: 0 },
  ])('the bulk discard %j is refused', async (body) =>
    expect(await post('/api/dead-letters/discard', body)).toMatchObject({ status: 400 }),
  );
});

describe('the API', () => {
  test('pages through every saga once, and its counts agree', async () => {
    const seen: { id: string; status: string }[] = [];
    for (let after = ''; after !== null;) {
      const page = await get(`/api/sagas?limit=7&after=${encodeURIComponent(after)}`);
      seen.push(...page.items);
      after = page.next;
    }
    expect(seen.map(({ id }) => id)).toEqual([...new Set(seen.map(({ id }) => id))]);
    expect(seen).toHaveLength(38);
    for (const [status, count] of Object.entries((await get('/api/overview')).flows[0].counts)) {
      expect(seen.filter((saga) => saga.status === status).length).toBe(count);
    }
    expect(await get('/api/sagas?from=9000-01-01T00:00:00Z')).toMatchObject({ items: [{ id: 'late' }] });
  });

  test.each([
    'sagas?status=lost',
    'sagas?after=x',
    'sagas?id=%00',
    'sagas?from=today',
    'sagas/%00',
    'repairs?after=1e12',
  ])('answers %s with a 400', async (path) =>
    expect(await get(`/api/${path}`)).toMatchObject({ status: 400 }),
  );

  test('pages through a search by id', async () => {
    const first = await get('/api/sagas?id=bulk-2&limit=9');
    expect(await get(`/api/sagas?id=bulk-2&after=${first.next}`)).toMatchObject({
      items: [{ id: 'bulk-20' }, { id: 'bulk-2' }],
      next: null,
    });
  });

  test('describes its routes', async () => {
    const { parameters } = (await get('/openapi.json')).paths['/api/sagas'].get;
    expect(parameters).toContainEqual(expect.objectContaining({ name: 'status', required: false }));
  });

  test.each([
    { origin: 'http://elsewhere.example' },
    { origin: 'null' },
    { 'sec-fetch-site': 'cross-site' },
    { 'sec-fetch-site': 'same-site' },
    { host: 'rebound.example', 'sec-fetch-site': 'same-origin' },
  ])('refuses a page that sends %j', async (headers) => {
    expect(await statusOf('GET', `${running.url}/api/sagas`, headers)).toBe(403);
    expect(await statusOf('POST', `${running.url}/api/dead-letters/dead-junk/discard`, headers)).toBe(403);
  });

  test('needs a token off loopback, and then for everything but the page', async () => {
    // With no valid port, not even a broken guard could listen.
    await expect(start({ host: '0.0.0.0', port: -1 })).rejects.toThrow('Set a token');
    const locked = await start({ token: 'sesame' });
    try {
      expect(await statusOf('GET', `${locked.url}/api/sagas`)).toBe(401);
      expect(await statusOf('POST', `${locked.url}/api/dead-letters/dead-junk/discard`)).toBe(401);
      await expect
        .poll(() => statusOf('GET', `${locked.url}/api/sagas`, { authorization: 'Bearer sesame' }), {
          timeout: 20_000,
        })
        .toBe(200);
      const page = await fetch(locked.url);
      expect([page.status, page.headers.get('content-security-policy')]).toEqual([
        200,
        expect.stringContaining("default-src 'none'"),
      ]);
    } finally {
      await locked.stop();
    }
  });

  test('a read-only token reads what the other does, and is refused on every route that writes', async () => {
    const locked = await start({ token: 'sesame', readOnlyToken: 'peek' });
    onTestFinished(() => locked.stop());
    async function send(token: string, path: string, method = 'GET') {
      const response = await fetch(locked.url + path, {
        method,
        headers: { authorization: `Bearer ${token}` },
      });
      return { status: response.status, body: JSON.parse(await response.text()) };
    }
    await expect
      .poll(() => send('peek', '/api/overview'), { timeout: 20_000 })
      .toMatchObject({ status: 200, body: { readOnly: true } });
    expect(await send('sesame', '/api/overview')).toMatchObject({ body: { readOnly: false } });
    expect(await send('peek', '/api/sagas/undone')).toEqual(await send('sesame', '/api/sagas/undone'));
    expect(await send('peeks', '/api/sagas')).toMatchObject({ status: 401 });

    const repairs = async () => (await get('/api/repairs')).items.length;
    const before = await repairs();
    const { paths } = (await send('peek', '/openapi.json')).body;
    const writes = Object.keys(paths).flatMap((path) =>
      Object.keys(paths[path]).flatMap((method) => (method === 'get' ? [] : { path, method })),
    );
    expect(writes).toContainEqual({ path: '/api/dead-letters/{id}/discard', method: 'post' });
    for (const { path, method } of writes) {
      expect(await send('peek', path.replace('{id}', 'dead-junk'), method.toUpperCase())).toMatchObject({
        status: 403,
        body: { detail: expect.stringContaining('This token is read-only') },
      });
    }
    expect(await repairs()).toBe(before);
  });

  test.each([
    [{ readOnlyToken: 'peek' }, 'Set API_TOKEN'],
    [{ token: 'same', readOnlyToken: 'same' }, 'Choose another'],
    [{ token: 'sesame', readOnlyToken: 'two words' }, 'no spaces'],
  ])('does not start with %j', (tokens, remedy) => expect(start(tokens)).rejects.toThrow(remedy));
});

test('an empty database is rebuilt to the same sagas, with no registry', async () => {
  const registry = { url: `${running.url}/no-registry` };
  const rebuilt = await start({ database: await box.createDatabase(), registry });
  try {
    await expectSoon('/api/sagas', rebuilt).toEqual(await get('/api/sagas'));
    await expectSoon('/api/overview', rebuilt).toMatchObject({
      flows: (await get('/api/overview')).flows,
      openDeadLetters: 2,
    });
    expect((await get('/api/sagas/first', rebuilt)).timeline[0]).toHaveProperty('payloadProblem');
  } finally {
    await rebuilt.stop();
  }
});

/** Too long for an index, even compressed. */
function randomText() {
  return Array.from({ length: 300 }, () => crypto.randomUUID()).join('');
}
