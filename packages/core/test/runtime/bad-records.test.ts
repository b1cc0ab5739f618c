import { describe, expect, it } from 'vitest';
import type { OutgoingRecord } from '../../src/transport/transport.ts';
import { benchOf, Cancelled, Started, Worked } from './fixture.ts';
import { workerOf } from './worker.ts';

describe('bad records', () => {
  const { worker } = workerOf();
  const t = benchOf([worker], (box) => box.start(worker, { groupCommit: true }));

  it('each become a dead letter with their bytes and cause, and the records behind them go on', async () => {
    const { value } = await t.box.send(Started, 'sample', { n: 1_000_000 });
    const good = value!;
    const bad: [string, Partial<OutgoingRecord>][] = [
      ['no-key', { key: null, value: good }],
      ['no-key', { key: '', value: good }],
      ['bad-key', { key: 'a\0b', value: good }],
      ['bad-key', { key: Buffer.from([0xff, 0xfe]), value: good }],
      ['bad-key', { key: 'k'.repeat(3000), value: good }],
      ['no-value', { key: 'shared', value: null }],
      [
        'not-avro',
        { key: 'shared', value: Buffer.from('{"n":\0 1}'), headers: { 'a\0': 'b\0', ce_id: 'x\0' } },
      ],
      ['unknown-schema', { key: 'shared', value: Buffer.from([0, 0x7f, 0xff, 0xff, 0xf0, 2]) }],
      ['corrupt', { key: 'shared', value: good.subarray(0, -1) }],
      ['corrupt', { key: 'shared', value: Buffer.concat([good, Buffer.alloc(100)]) }],
    ];
    await t.box.sendRaw(Started, ...bad.map(([, record]) => record));
    await t.box.sendRaw(Started, { key: 'shared', value: good });
    await t.box.sendRaw(Started, {
      key: 'odd headers',
      value: good,
      headers: { ce_time: 'never', ce_flowversion: '-1', ce_reason: '\0' },
    });
    await Promise.all([t.box.waitFor(Worked, 'shared'), t.box.waitFor(Worked, 'odd headers')]);

    const letters = await t.box.until('the dead letters', async () => {
      const notes = (await t.box.notes()).flatMap((note) => (note.type === 'dead-letter' ? [note] : []));
      return notes.length >= bad.length && notes.toSorted((a, b) => a.record!.offset - b.record!.offset);
    });
    expect(letters.map(({ cause, sagaId }) => [cause.kind, sagaId])).toEqual(
      bad.map(([kind, { key }]) => [kind, key === 'shared' ? key : null]),
    );
    const stored = await t.box.query<{ key: Buffer | null; value: Buffer | null; offset: string }>(
      worker,
      `select key, value, substring(record::text from '"offset":(\\d+)')::int as position from quadrille.tasks order by 3`,
    );
    expect(stored.map((row) => row.value)).toEqual(bad.map(([, record]) => record.value));
    expect(stored[3]?.key).toEqual(Buffer.from([0xff, 0xfe]));
  });

  it('stay open when their saga is cancelled, before or after, until a person deals with them', async () => {
    const junk = (key: string) => t.box.sendRaw(Started, { key, value: Buffer.from('{}') });
    await junk('then cancelled');
    const letter = await t.note('then cancelled', 'dead-letter');
    for (const sagaId of ['then cancelled', 'cancelled first']) {
      await t.box.send(Cancelled, sagaId, { n: 0 });
      await t.reaches(worker, sagaId, 'blocked');
    }
    await junk('cancelled first');
    await t.note('cancelled first', 'dead-letter');
    expect(await t.tasks(worker, 'then cancelled')).toMatchObject([{ status: 'dead' }]);

    await t.command('redrive', letter);
    await t.command('discard', await t.note('then cancelled', 'dead-letter', 1));
    await t.note('then cancelled', 'discarded');
    expect(await t.tasks(worker, 'then cancelled')).toMatchObject([{ status: 'discarded' }]);
  });
});
