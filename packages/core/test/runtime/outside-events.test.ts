import { pino } from 'pino';
import { Registry } from 'prom-client';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { event, outsideEvent, participant, provision } from '../../src/index.ts';
import { record } from '../wire/schemas.ts';
import { benchOf, fail } from './fixture.ts';

const scan = z.object({ parcel: z.string(), n: z.int() });
const Sent = event<{ id: number }>('parcels', record('Sent', { id: 'int' }));
const Lost = event<{ id: number }>('parcels', record('Lost', { id: 'int' }));
const json = (value: unknown) => Buffer.from(JSON.stringify(value));

const seen: string[] = [];
const troubles = new Set<string>();
const Scanned = outsideEvent('scans', {
  data: scan.refine(({ parcel }) => !troubles.has(`read ${parcel}`), 'is not known'),
  keyBy: ({ data }) => (data.n < 0 ? undefined : data.parcel),
});
const depot = participant('depot');
depot.reaction('scan', {
  on: Scanned,
  retry: Array.from({ length: 1000 }, () => '50ms' as const),
  run({ sagaId, data }) {
    if (troubles.has(`run ${sagaId} ${data.n}`)) fail();
    seen.push(`${sagaId} ${data.n}`);
  },
});
const lost = { key: 'avro-long', keyBy: ({ key }: { key: bigint }) => `lost-${key}` } as const;
depot.reaction('lose', {
  on: outsideEvent('parcels', { data: Lost, ...lost }),
  run: ({ sagaId, data }) => seen.push(`${sagaId} ${data.id}`),
});
depot.reaction('ignore', {
  on: outsideEvent('parcels', { data: Sent, keyBy: () => undefined }),
  run: () => fail(),
});
const typed = (topic: string, name: string, field = 'id') =>
  outsideEvent(topic, {
    data: event(topic, record(name, { [field]: 'int' })),
    keyBy: ({ key }) => key ?? '',
  });
for (const [topic, name] of [
  ['ledger', 'payment.Created'],
  ['ledger', 'refund.Created'],
  ['changes', 'db.Envelope'],
  ['staging', 'Envelope'],
] as const) {
  depot.reaction(`${topic}-${name}`, {
    on: typed(topic, name),
    run: ({ sagaId }) => seen.push(`${sagaId} ${name}`),
  });
}
depot.reaction('paid', { on: event('paid', record('payment.Created', { id: 'int' })), run: () => fail() });
depot.reaction('tell', {
  on: outsideEvent('mail', { data: scan, keyBy: ({ key }) => `mail-${key}` }),
  effect: { call: async ({ sagaId, data }) => seen.push(`${sagaId} ${data.n}`) },
});
depot.reaction('own', {
  on: event<{ id: number }>('own', Sent.schema),
  run: ({ sagaId, data }) => seen.push(`${sagaId} ${data.id}`),
});

describe('outside events', () => {
  // A group that fails runs its handlers again, which `seen` would show.
  const metrics = new Registry();
  const warnings: string[] = [];
  const logger = pino({ level: 'warn' }, { write: (line) => void warnings.push(line) });
  const t = benchOf([depot], (box) => box.start(depot, { groupCommit: false, metrics, logger }));
  const seenOf = (key: string) => seen.filter((line) => line.startsWith(`${key} `));
  const handled = (line: string) => t.box.until(line, () => seen.includes(line));
  const deadLetters = async () => (await t.box.notes()).filter((note) => note.type === 'dead-letter');

  it('are ordered by the key in their data, through a retry, and are handled once', async () => {
    troubles.add('run a 1');
    const records = [1, 2, 2, 3].map((n) => ({
      key: `van-${n}`,
      value: json({ parcel: 'a', n }),
      headers: { ce_id: `scan-${n}` },
    }));
    await t.box.sendRaw(Scanned, ...records);
    await t.box.until(
      'the rest to queue up',
      async () => (await t.tasks(depot, 'a')).filter(({ status }) => status === 'queued').length === 2,
    );
    troubles.delete('run a 1');
    await handled('a 3');
    expect(seenOf('a')).toEqual(['a 1', 'a 2', 'a 3']);
    expect(await t.note('a', 'retry')).toMatchObject({ handler: 'scan', event: { type: 'scans' } });
  });

  it('skip a tombstone, a record that keyBy leaves out, and another record type', async () => {
    const framedJson = Buffer.concat([Buffer.from([0, 0, 0, 0, 7]), json({ parcel: 'b', n: 1 })]);
    await t.box.sendRaw(
      Scanned,
      { key: 'b' },
      { value: json({ parcel: 'b', n: -1 }) },
      { value: framedJson },
    );
    for (const [data, id] of [
      [Sent, 1],
      [Lost, 2],
    ] as const) {
      await t.box.sendOutside(outsideEvent('parcels', { data, ...lost }), { key: 2n ** 62n, data: { id } });
    }
    await Promise.all([handled('b 1'), handled(`lost-${2n ** 62n} 2`)]);
    expect([...seenOf('b'), ...seenOf(`lost-${2n ** 62n}`)]).toHaveLength(2);
    expect(await t.box.query(depot, `select from quadrille.tasks where status = 'dead'`)).toEqual([]);
  });

  it('can lead to an effect', async () => {
    await t.box.sendRaw('mail', { key: 'c', value: json({ parcel: '', n: 1 }) });
    await handled('mail-c 1');
    expect(seenOf('mail-c')).toHaveLength(1);
  });

  it('become dead letters when they cannot be read, and a redrive finds their key', async () => {
    troubles.add('read d');
    const values = [
      Buffer.from('{"parcel": "Orléans", "n": 1}', 'latin1'),
      json({ parcel: '', n: 1 }),
      json({ parcel: 'd', n: 1 }),
    ];
    await t.box.sendRaw(Scanned, ...values.map((value) => ({ key: 'van', value })));
    await expect
      .poll(async () => (await deadLetters()).map(({ cause }) => cause.kind).toSorted(), { timeout: 30_000 })
      .toEqual(['bad-key', 'corrupt', 'incompatible-schema']);

    troubles.delete('read d');
    await t.command(
      'redrive',
      (await deadLetters()).find(({ cause }) => cause.message.includes('is not known'))!,
    );
    await handled('d 1');
    await expect
      .poll(() => t.box.query(depot, `select from quadrille.inbox where saga_id = 'd'`), { timeout: 30_000 })
      .toHaveLength(1);
  });

  it('are taken over from an instance that knows only the record key', async () => {
    // As an older instance stores a record for a handler that it does not have.
    const position = { topic: `${t.box.prefix}scans`, partition: 0, offset: 999, timestamp: 1, headers: [] };
    await t.box.query(
      depot,
      `insert into quadrille.tasks (id, kind, lane, status, due_at, participant, saga_id, handler, event_id, envelope, record, key, value)
       values (gen_random_uuid(), 'event', $1, 'pending', now(), 'depot', 'van', 'scan', 'handed', $2, $3, 'van', $4)`,
      [
        position.topic,
        JSON.stringify({ id: 'handed', type: 'scans', time: Date.now() }),
        JSON.stringify(position),
        json({ parcel: 'e', n: 1 }),
      ],
    );
    await handled('e 1');
    expect(seenOf('van')).toEqual([]);
  });

  it("leave an ordinary event's key free when another record type comes on its topic", async () => {
    const own = event<{ id: number }>('own', Sent.schema);
    await t.box.sendOutside(outsideEvent('own', { data: Lost, keyBy: () => '' }), {
      key: 'f',
      data: { id: 1 },
    });
    await t.box.send(own, 'f', { id: 2 });
    await handled('f 2');
    expect(await t.note('f', 'dead-letter')).toMatchObject({ cause: { kind: 'other-type' } });
  });

  const sendAs = (topic: string, name: string, key: string, field = 'id') =>
    t.box.sendOutside(typed(topic, name, field), { key, data: { [field]: 1 } });

  it('go by their full name, and a type that no handler takes is counted and warned of once', async () => {
    for (const side of ['fee', 'fee', 'payment', 'refund']) await sendAs('ledger', `${side}.Created`, 'g');
    await sendAs('staging', 'any.Envelope', 'h');
    await Promise.all(['g payment.Created', 'g refund.Created', 'h Envelope'].map(handled));
    expect(seenOf('g')).toHaveLength(2);
    expect(warnings.filter((line) => line.includes('are skipped'))).toEqual([
      expect.stringContaining('fee.Created'),
    ]);
    expect(await metrics.metrics()).toContain(
      'quadrille_unknown_records_total{participant="depot",event="ledger"} 2',
    );
    await sendAs('paid', 'refund.Created', 'i');
    expect(await t.note('i', 'dead-letter')).toMatchObject({ cause: { kind: 'other-type' } });
  });

  it("become dead letters when a topic's one type seems to have been renamed", async () => {
    await sendAs('changes', 'db.Heartbeat', 'j', 'at');
    await sendAs('changes', 'db.Value', 'j');
    await expect
      .poll(async () => (await deadLetters()).find(({ event }) => event?.type === 'changes')?.cause.message, {
        timeout: 30_000,
      })
      .toContain('add "db.Value" to the "aliases"');
  });

  it('are duplicates only if their source is the same too', async () => {
    const records = ['north', 'north', 'south'].map((source, n) => ({
      value: json({ parcel: 'k', n }),
      headers: { ce_id: '1', ce_source: source },
    }));
    await t.box.sendRaw(Scanned, ...records);
    await handled('k 2');
    expect(seenOf('k')).toEqual(['k 0', 'k 2']);
  });

  it('are checked by provision, which creates nothing for them', async () => {
    const provide = (topic: string, type: string) => {
      const reader = participant('reader');
      reader.reaction('look', {
        on: outsideEvent(topic, { data: event(topic, record('Sent', { id: type })), keyBy: () => '' }),
        run() {},
      });
      return provision({ ...t.box.cluster, participants: [reader] });
    };
    expect(await provide('absent', 'int')).toEqual({
      topics: [],
      subjects: [],
      migrations: [],
      warnings: [expect.stringContaining('absent of an outside event does not exist')],
    });
    expect(await provide('own', 'long')).toEqual({ topics: [], subjects: [], migrations: [] });
    await expect(provide('own', 'string')).rejects.toThrow(
      'field "id" is int in version 1 but string in your schema',
    );
  });
});

it('an outside event is for a reaction of its own', () => {
  expect(() => participant('a').reaction('both', { on: [Scanned, Sent], run() {} })).toThrow(
    'a reaction of their own',
  );
  // @ts-expect-error
  expect(() => participant('a', { publishes: [Scanned] })).toThrow('only in the "on" of a reaction');
  // @ts-expect-error
  expect(() => outsideEvent('scans', { data: {}, keyBy: () => '' })).toThrow(
    'a generated event or a Standard Schema',
  );
});
