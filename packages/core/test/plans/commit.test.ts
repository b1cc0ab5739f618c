import { describe, expect, it } from 'vitest';
import { participant, type RunningParticipant } from '../../src/index.ts';
import {
  Aborted,
  benchOf,
  Cancelled,
  Completed,
  counted,
  gate,
  jobFlow,
  Refused,
  Script,
  Started,
  Worked,
} from '../runtime/fixture.ts';

const [GoAhead, Shipped, NotShipped] = [counted('job.go'), counted('job.shipped'), counted('job.unshipped')];

function shippingOf() {
  const [boss, shipper] = [participant('boss'), participant('shipper')];
  const job = boss.origin(jobFlow, {
    commit: { on: Worked, emits: GoAhead, refusal: NotShipped, run: () => ({ n: 1 }) },
    complete: { on: Shipped, run: () => ({ n: 0 }) },
    cancel: { on: [Refused, Aborted], deadline: '1h', run: () => ({ n: 0 }) },
  });
  const ship = shipper.step(jobFlow, 'ship', {
    phase: 'pivot',
    on: GoAhead,
    succeeds: Shipped,
    refuses: NotShipped,
    run: ({ wait }) => wait(),
  });
  return { boss, shipper, job, ship };
}

describe('an origin that commits', () => {
  const { boss, shipper, job, ship } = shippingOf();
  let origin: RunningParticipant;
  let steps: RunningParticipant;
  const t = benchOf(
    [boss, shipper],
    async (box) => ([origin, steps] = await Promise.all([box.start(boss), box.start(shipper)])),
  );
  const cancel = (sagaId: string) => origin.transaction((tx) => origin.cancel(tx, job, sagaId, 'no'));
  const answer = (sagaId: string, how: 'succeed' | 'refuse') =>
    steps.transaction((tx) => steps.resolve(tx, ship, sagaId, (verdicts) => verdicts[how]({ n: 1 })));
  const row = async (sagaId: string) =>
    (
      await t.box.query<{ deadline: Date | null; detail: { held?: true; goAhead?: string } }>(
        boss,
        'select * from quadrille.states where saga_id = $1',
        [sagaId],
      )
    )[0]!;
  const age = (sagaId: string) =>
    t.box.query(
      boss,
      `update quadrille.states set saga_start = saga_start - interval '2 h', deadline = deadline - interval '2 h' where saga_id = $1`,
      [sagaId],
    );
  async function committed(sagaId: string) {
    await origin.transaction((tx) => origin.begin(tx, job, sagaId, { n: 1 }));
    await t.box.send(Worked, sagaId, { n: 1 });
    await t.reaches(shipper, sagaId, 'waiting');
  }

  it.concurrent('gives no go-ahead to a saga that is cancelled', async () => {
    await origin.transaction((tx) => origin.begin(tx, job, 'early', { n: 1 }));
    expect(await cancel('early')).toBe('cancelled');
    await t.box.send(Worked, 'early', { n: 1 });
    await committed('behind it');
    expect((await t.box.eventsOf(GoAhead)).map(({ sagaId }) => sagaId)).not.toContain('early');
  });

  it.concurrent('says where a saga stands, and then its result', async () => {
    const statusOf = (sagaId: string) => origin.transaction((tx) => origin.statusOf(tx, job, sagaId));
    await committed('asked');
    expect(await statusOf('asked')).toEqual({ state: 'running', phase: 'at-the-pivot' });
    await answer('asked', 'succeed');
    await origin.waitForEnding(job, 'asked');
    expect(await statusOf('asked')).toEqual({ state: 'completed', data: { n: 0 } });

    expect(await statusOf('withdrawn')).toEqual({ state: 'unknown' });
    await origin.transaction((tx) => origin.begin(tx, job, 'withdrawn', { n: 1 }));
    expect(await statusOf('withdrawn')).toEqual({ state: 'running', phase: 'forward' });
    await cancel('withdrawn');
    expect(await statusOf('withdrawn')).toEqual({ state: 'cancelled', data: { n: 0 }, reason: 'no' });

    // As the first release leaves it.
    await t.box.query(boss, `update quadrille.states set detail = null where saga_id = 'withdrawn'`);
    expect(await statusOf('withdrawn')).toStrictEqual({
      state: 'cancelled',
      data: undefined,
      reason: undefined,
    });
    await expect(statusOf('')).rejects.toMatchObject({ code: 'INVALID_SAGA_ID' });
  });

  it.concurrent('only remembers what would cancel, and completes', async () => {
    await committed('held');
    await t.box.send(Aborted, 'held', { n: 1 });
    await t.box.until('it to be held', async () => (await row('held')).detail.held);
    expect(await cancel('held')).toBe('too-late');
    await answer('held', 'succeed');
    expect(await origin.waitForEnding(job, 'held')).toBe('completed');
  });

  it.concurrent("acts on what it held at the pivot's refusal", async () => {
    await committed('released');
    await t.box.send(Aborted, 'released', { n: 1 });
    await t.box.until('it to be held', async () => (await row('released')).detail.held);
    await answer('released', 'refuse');
    expect(await origin.waitForEnding(job, 'released')).toBe('cancelled');
  });

  it.concurrent("gets its deadline back at the pivot's refusal", async () => {
    await committed('overdue');
    await age('overdue');
    expect((await row('overdue')).deadline).toBeNull();
    await answer('overdue', 'refuse');
    expect((await t.box.waitFor(Cancelled, 'overdue')).headers.ce_reason).toMatch(/in time/);
  });

  it('completes a saga whose pivot took effect while it was down, past the deadline', async () => {
    await committed('away');
    await origin.stop();
    await answer('away', 'succeed');
    await age('away');
    origin = await t.box.start(boss);
    await t.box.waitFor(Completed, 'away');
    expect((await t.box.eventsOf(Cancelled)).map(({ sagaId }) => sagaId)).not.toContain('away');
  });
});

describe("a pivot's call that lands after it was given up for lost", () => {
  const shipper = participant('shipper');
  const calls = new Script();
  shipper.step(jobFlow, 'ship', {
    phase: 'pivot',
    on: Started,
    succeeds: Shipped,
    effect: {
      timeout: '500ms',
      settle: '50ms',
      call: async ({ sagaId, succeed }) => (await calls.play(sagaId, undefined), succeed({ n: 1 })),
      lookup: async () => undefined,
    },
  });
  const t = benchOf([shipper], (box) => box.start(shipper));

  it('is a dead letter', async () => {
    const landed = gate();
    calls.on('late', () => landed.opened);
    await t.box.send(Started, 'late', { n: 1 });
    await t.box.until('the call', () => calls.count('late'));
    await t.box.send(Cancelled, 'late', { n: 1 });
    await t.reaches(shipper, 'late', 'blocked');
    landed.open();
    expect((await t.note('late', 'dead-letter')).cause.kind).toBe('late-effect');
  });
});
