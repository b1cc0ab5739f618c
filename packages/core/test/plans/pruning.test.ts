import { describe, expect, it } from 'vitest';
import { recallEventsOf } from '../../src/declare/command.ts';
import { benchOf } from '../runtime/fixture.ts';
import { Booked, commands, tripOf } from './trip.ts';

const LONG_AGO = new Date(Date.now() - 5 * 3_600_000).toISOString();
const PRUNING = { pruneAfter: '3h' } as const;

describe('the steps of a saga that began before the pruning horizon', () => {
  const { desk, supplier } = tripOf();
  const t = benchOf([desk, supplier]);
  const of = (ask: string) => ({ ce_flow: 'trip', ce_flowversion: '1', ce_ask: ask, ce_sagastart: LONG_AGO });
  const undo = recallEventsOf(commands.card, undefined)!;

  it('still answer an undo, and still run and remember what comes from the pivot on', async () => {
    const first = await t.box.start(supplier);
    await t.box.send(commands.card.asks, 'slow', { n: 1 }, of('card'));
    await t.box.send(commands.ticket.asks, 'slow', { n: 1 }, of('ticket'));
    await t.box.send(undo.asks, 'dropped', {}, of('card'));
    await Promise.all(['slow#card', 'slow#ticket'].map((id) => t.reaches(supplier, id, 'done')));
    await t.box.send(Booked, 'slow', { n: 1 }, { ce_sagastart: LONG_AGO });
    await Promise.all(['slow#card', 'slow#ticket'].map((id) => t.reaches(supplier, id, 'confirmed')));
    await t.box.waitFor(undo.answers, 'dropped');
    await first.stop();

    await t.box.start(supplier, PRUNING);
    await t.box.until('the pruning', async () => !(await t.status(supplier, 'slow#card')));
    expect(await t.status(supplier, 'dropped#card')).toBeUndefined();
    // It ended only just now.
    expect(await t.status(supplier, 'slow#ticket')).toBe('confirmed');

    await t.box.send(undo.asks, 'dropped', {}, of('card'));
    await t.box.until('a second answer', async () => {
      return new Set((await t.box.eventsOf(undo.answers, 'dropped')).map(({ id }) => id)).size === 2;
    });
    await t.box.send(commands.payout.asks, 'slower', { n: 1 }, of('payout/0'));
    await t.box.waitFor(commands.payout.succeeds, 'slower');
    await t.box.send(commands.payout.asks, 'replayed', { n: 1 }, { ...of('payout/0'), ce_time: LONG_AGO });
    const letter = await t.note('replayed', 'dead-letter');
    expect(letter.cause).toMatchObject({ kind: 'too-old', message: expect.stringContaining('redrive it') });
    expect(await t.marks(supplier, 'replayed')).toEqual([]);
    // Having waited for another release does not vouch for it.
    await t.box.query(supplier, `update quadrille.tasks set status = 'pending', due_at = now(), cause = $1`, [
      { kind: 'handler-missing', message: '' },
    ]);
    const again = await t.note('replayed', 'dead-letter', 1);
    expect([again.cause.kind, await t.marks(supplier, 'replayed')]).toEqual(['too-old', []]);
    await t.command('redrive', again);
    await t.box.waitFor(commands.payout.succeeds, 'replayed');
  });
});
