import { pino } from 'pino';
import { describe, expect, it } from 'vitest';
import type { Transaction } from '../../src/index.ts';
import { Aborted, benchOf, Cancelled, Completed, Refused, Started, Undone, Worked } from './fixture.ts';
import { workerOf } from './worker.ts';

describe.concurrent('a step', () => {
  const { worker, runs } = workerOf({ retry: [] });
  const lines: Record<string, unknown>[] = [];
  const logger = pino({ level: 'debug' }, { write: (line) => lines.push(JSON.parse(line)) });
  const t = benchOf([worker], (box) => box.start(worker, { logger }));
  const logged = (sagaId: string, action: string, times = 1) =>
    t.box.until(
      `${action} of ${sagaId}`,
      () => lines.filter((l) => l.sagaId === sagaId && l.action === action).length >= times,
    );

  it("answers with its trigger's lineage, and logs what it did", async () => {
    const lineage = { ce_flow: 'job', ce_flowversion: '1', ce_sagastart: new Date().toISOString() };
    const traceparent = `00-${'a'.repeat(32)}-${'b'.repeat(16)}-01`;
    await t.box.send(
      Started,
      'plain',
      { n: 1 },
      { ...lineage, traceparent, tracestate: 'a=1,b=2', ce_id: 'first' },
    );
    const { data, headers } = await t.box.waitFor(Worked, 'plain');
    expect(data).toEqual({ n: 1 });
    expect(headers).toEqual({
      ...lineage,
      traceparent,
      tracestate: 'a=1,b=2',
      'content-type': 'application/avro',
      ce_specversion: '1.0',
      ce_id: expect.stringMatching(/^[\da-f-]{36}$/),
      ce_type: 'job.worked',
      ce_source: 'worker',
      ce_time: expect.stringMatching(/Z$/),
      ce_causationid: 'first',
    });
    await logged('plain', 'succeed');
    expect(lines).toContainEqual(
      expect.objectContaining({ sagaId: 'plain', step: 'work', eventId: 'first', action: 'succeed' }),
    );
  });

  it('takes effect once, however its trigger and its undo are repeated', async () => {
    const record = await t.box.send(Started, 'twice', { n: 2 });
    await t.box.sendRaw(Started, record, { ...record, headers: {} });
    await t.box.send(Started, 'twice', { n: 3 });
    await logged('twice', 'skip', 3);
    await t.box.sendRaw(Aborted, await t.box.send(Aborted, 'twice', { n: 0 }));
    await t.box.send(Cancelled, 'twice', { n: 0 });
    await logged('twice', 'skip', 5);
    await t.box.waitFor(Undone, 'twice');
    expect(await t.marks(worker, 'twice')).toEqual(['run 2', 'undo 2 4']);
    expect(new Set((await t.box.eventsOf(Undone, 'twice')).map(({ id }) => id)).size).toBe(1);
  });

  it('rolls back a refusal, and has nothing to undo', async () => {
    await t.box.send(Started, 'refused', { n: -1 });
    expect((await t.box.waitFor(Refused, 'refused')).headers.ce_reason).toBe('Too small.');
    await t.box.send(Cancelled, 'refused', { n: 0 });
    await logged('refused', 'skip');
    expect(await t.marks(worker, 'refused')).toEqual([]);
  });

  it('is blocked for good by an undo that comes first', async () => {
    await t.box.send(Cancelled, 'early', { n: 0 });
    await t.note('early', 'empty-undo');
    await t.box.send(Started, 'early', { n: 1 });
    await t.note('early', 'blocked');
    expect(await t.marks(worker, 'early')).toEqual([]);
    expect(await t.box.eventsOf(Undone, 'early')).toEqual([]);
  });

  it('undoes from the key and headers alone, and passes the reason on', async () => {
    await t.box.send(Started, 'garbled', { n: 5 });
    await t.reaches(worker, 'garbled', 'done');
    await t.box.sendRaw(Aborted, {
      key: 'garbled',
      value: Buffer.from('junk'),
      headers: { ce_reason: 'No money.' },
    });
    expect((await t.box.waitFor(Undone, 'garbled')).headers.ce_reason).toBe('No money.');
  });

  it('remembers a completion that comes first, confirms once run, and leaves a tombstone', async () => {
    await t.box.send(Completed, 'eager', { n: 0 });
    await t.reaches(worker, 'eager', 'idle');
    await t.box.send(Started, 'eager', { n: 7 });
    await t.reaches(worker, 'eager', 'confirmed');
    expect(await t.marks(worker, 'eager')).toEqual(['run 7', 'confirm 7']);
    expect(await t.box.query(worker, `select detail from quadrille.states where saga_id = 'eager'`)).toEqual([
      { detail: null },
    ]);
  });

  it('makes a dead letter of an undo after its confirm', async () => {
    await t.box.send(Started, 'both', { n: 1 });
    await t.box.send(Completed, 'both', { n: 0 });
    await t.reaches(worker, 'both', 'confirmed');
    await t.box.send(Cancelled, 'both', { n: 0 });
    expect((await t.note('both', 'dead-letter')).cause.kind).toBe('broken-flow');
    expect(await t.marks(worker, 'both')).toEqual(['run 1', 'confirm 1']);
  });

  it.each<[string, (tx: Transaction) => unknown, RegExp]>([
    ['swallows an SQL error', (tx) => tx.query('select 1 / 0').catch(() => {}), /transaction was lost/],
    ['forgets to await a failing statement', (tx) => void tx.query('select 1 / 0'), /division by zero/],
    [
      'forgets to await one that cannot be sent',
      (tx) => void tx.query('select $1::json', [{ n: 1n }]),
      /BigInt|transaction was lost/,
    ],
    ['rolls back by itself', (tx) => tx.query('rollback'), /transaction was lost/],
    ['throws text with a NUL in it', () => Promise.reject(new Error('a\0b')), /a\uFFFDb/],
  ])('neither commits nor publishes when its handler %s', async (sagaId, scene, message) => {
    runs.on(sagaId, scene);
    await t.box.send(Started, sagaId, { n: 1 });
    expect((await t.note(sagaId, 'dead-letter')).cause.message).toMatch(message);
    expect(await t.marks(worker, sagaId)).toEqual([]);
    expect(await t.box.eventsOf(Worked, sagaId)).toEqual([]);
  });

  it('revokes its transaction when the handler returns', async () => {
    let kept: Transaction | undefined;
    runs.on('leak', (tx) => (kept = tx));
    await t.box.send(Started, 'leak', { n: 1 });
    await t.box.waitFor(Worked, 'leak');
    await expect(kept?.query('select 1')).rejects.toMatchObject({ code: 'TRANSACTION_CLOSED' });
  });
});
