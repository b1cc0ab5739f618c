import { describe, expect, it } from 'vitest';
import type { RunningParticipant } from '../../src/index.ts';
import { benchOf, fail } from '../runtime/fixture.ts';
import { Booked, commands, Dropped, tripOf } from './trip.ts';

describe.concurrent('a plan', () => {
  const { desk, supplier, trip, served, scenes, functions } = tripOf();
  let origin: RunningParticipant;
  let steps: RunningParticipant;
  const t = benchOf([desk, supplier], async (box) => {
    [origin, steps] = await Promise.all([
      box.start(desk, { groupCommit: true }),
      box.start(supplier, { groupCommit: true }),
    ]);
  });
  const begin = (sagaId: string, rooms: number[], isDoubtful = false) =>
    origin.transaction((tx) => origin.begin(tx, trip, sagaId, { rooms, isDoubtful }));
  const cancel = (sagaId: string) =>
    origin.transaction((tx) => origin.cancel(tx, trip, sagaId, 'No longer wanted.'));
  const marks = (sagaId: string) => t.marks(supplier, sagaId);
  const waits = (sagaId: string, ask: string) => {
    scenes.on(`${sagaId} ${ask}`, () => 'wait');
    return () => t.reaches(supplier, `${sagaId}#${ask}`, 'waiting');
  };
  /** Moves a saga's past, as its origin knows it, back by some hours. */
  const age = (sagaId: string, hours: number) =>
    t.box.query(
      desk,
      `with timers as (
         update quadrille.plan_parts set value = to_json(value::text::float8 - $2::float8 * 3600000)
         where saga_id = $1 and name like 'due %' and value::text <> 'null'
       ) update quadrille.states set saga_start = saga_start - $2::float8 * interval '1 h', deadline = deadline - $2::float8 * interval '1 h' where saga_id = $1`,
      [sagaId, hours],
    );

  it('asks in order, gives each function the earlier answers, confirms every branch and forgets its parts', async () => {
    await begin('whole', [1, 2, 3]);
    expect((await t.box.waitFor(Booked, 'whole')).data).toEqual({ n: 9 });
    const all = await t.box.until(
      'the confirms',
      async () => (await marks('whole')).length === 11 && marks('whole'),
    );
    expect(all.map((mark) => mark.replace(/\/\d/, ''))).toEqual([
      ...Array(3).fill('room'),
      'card',
      'ticket',
      ...Array(3).fill('payout'),
      ...Array(3).fill('confirm room'),
    ]);
    await t.reaches(supplier, 'whole#payout/2', 'confirmed');
    expect(await t.status(supplier, 'whole#review')).toBeUndefined();
    expect(await t.box.query(desk, `select from quadrille.plan_parts where saga_id = 'whole'`)).toEqual([]);
  });

  it('says how far a saga has got, and then its result', async () => {
    const statusOf = (sagaId: string) => origin.transaction((tx) => origin.statusOf(tx, trip, sagaId));
    const stops = [
      ['card', 'card', 'forward'],
      ['ticket', 'ticket', 'at-the-pivot'],
      ['payout', 'payout/0', 'past-the-pivot'],
    ] as const;
    const arrivals = stops.map(([, ask]) => waits('watched', ask));
    await begin('watched', [4]);
    for (const [index, [step, , phase]] of stops.entries()) {
      await arrivals[index]!();
      expect(await statusOf('watched')).toEqual({ state: 'running', phase });
      await steps.transaction((tx) =>
        steps.resolve(tx, served[step], 'watched', ({ data, succeed }) => succeed(data)),
      );
    }
    await origin.waitForEnding(trip, 'watched');
    expect(await statusOf('watched')).toEqual({ state: 'completed', data: { n: 5 } });
  });

  it.for([
    ['card', 'unwinding'],
    ['ticket', 'asked-the-pivot'],
  ] as const)('says why a saga that waited for its %s is turning back', async ([ask, phase]) => {
    const [sagaId, reason] = [`turning-${ask}`, 'No longer wanted.'];
    const isWaiting = waits(sagaId, ask);
    await begin(sagaId, [1]);
    await isWaiting();
    const status = await origin.transaction(async (tx) => {
      await origin.cancel(tx, trip, sagaId, reason);
      return origin.statusOf(tx, trip, sagaId);
    });
    expect(status).toEqual({ state: 'running', phase, reason });
    await origin.waitForEnding(trip, sagaId);
    expect(await origin.transaction((tx) => origin.statusOf(tx, trip, sagaId))).toEqual({
      state: 'cancelled',
      data: { n: 0 },
      reason,
    });
  });

  it('goes past an each with no items', async () => {
    await begin('empty', []);
    expect(await origin.waitForEnding(trip, 'empty')).toBe('completed');
  });

  it('starts no more branches than it may, and releases those that it started when one refuses', async () => {
    const isWaiting = waits('bounded', 'room/0');
    scenes.on('bounded room/2', () => 'refuse');
    await begin('bounded', [1, 2, 3, 4]);
    await isWaiting();
    expect(await origin.waitForEnding(trip, 'bounded')).toBe('cancelled');
    expect((await marks('bounded')).toSorted()).toEqual(['room/0', 'room/1', 'undo room/1']);
    expect([await t.status(supplier, 'bounded#room/0'), await t.marks(desk, 'bounded')]).toEqual([
      'blocked',
      ['event'],
    ]);
  });

  it.each([
    ['timeout', (sagaId: string) => age(sagaId, 1.5)],
    ['deadline', (sagaId: string) => age(sagaId, 3)],
    ['request', async (sagaId: string) => expect(await cancel(sagaId)).toBe('unwinding')],
  ])('unwinds in reverse on a %s, and waits for each undo', async (cause, bringAbout) => {
    const isWaiting = waits(cause, 'review');
    let isBroken = true;
    scenes.on(`${cause} undo card`, () => isBroken && fail());
    await begin(cause, [1], true);
    await Promise.all([isWaiting(), t.reaches(supplier, `${cause}#card`, 'done')]);
    await bringAbout(cause);
    await t.note(cause, 'retry');
    expect(await t.status(supplier, `${cause}#room/0`)).toBe('done');
    isBroken = false;
    await t.box.query(supplier, 'update quadrille.tasks set due_at = now() where saga_id = $1', [
      `${cause}#card`,
    ]);
    await t.reaches(desk, cause, 'cancelled');
    expect((await marks(cause)).filter((mark) => mark.startsWith('undo'))).toEqual([
      'undo card',
      'undo room/0',
    ]);
    expect(await t.marks(desk, cause)).toEqual([cause]);
    expect(await cancel(cause)).toBe('cancelled');
  });

  it('keeps its deadline when a timeout was answered in time', async () => {
    const [isReviewed, isTicketing] = [waits('in time', 'review'), waits('in time', 'card')];
    await begin('in time', [1], true);
    await Promise.all([isReviewed(), isTicketing()]);
    await steps.transaction((tx) =>
      steps.resolve(tx, served.review, 'in time', ({ succeed }) => succeed({ n: 0 })),
    );
    await t.box.until(
      'the answer',
      async () =>
        (
          await t.box.query(
            desk,
            `select from quadrille.plan_parts where saga_id = 'in time' and name = 'data review'`,
          )
        ).length,
    );
    await age('in time', 1.5);
    await t.box.until(
      'the timer to be set again',
      async () =>
        (
          await t.box.query(
            desk,
            `select from quadrille.states where saga_id = 'in time' and deadline > now()`,
          )
        ).length,
    );
    expect(await t.status(desk, 'in time')).toBe('running');
    await age('in time', 1);
    expect(await origin.waitForEnding(trip, 'in time')).toBe('cancelled');
  });

  it('puts a cancel to a pivot that waits, and unwinds when that is halted', async () => {
    const isWaiting = waits('halted', 'ticket');
    await begin('halted', [1]);
    await isWaiting();
    expect(await cancel('halted')).toBe('asked-the-pivot');
    expect((await t.box.waitFor(Dropped, 'halted')).headers.ce_reason).toBe('No longer wanted.');
    expect(await marks('halted')).toEqual(['room/0', 'card', 'ticket', 'undo card', 'undo room/0']);
  });

  it('can only complete after its pivot, however often a step fails', async () => {
    let isBroken = true;
    scenes.on('late payout/0', () => isBroken && fail());
    await begin('late', [1]);
    expect(await t.note('late', 'retry', 1)).toMatchObject({ stuck: true, ask: 'payout/0' });
    await age('late', 3);
    expect(await cancel('late')).toBe('too-late');
    isBroken = false;
    expect(await origin.waitForEnding(trip, 'late')).toBe('completed');
  });

  it('lets a person answer for a step after the pivot that has run out of retries', async () => {
    scenes.on('hopeless payout/0', () => fail());
    await begin('hopeless', [1]);
    expect(await t.note('hopeless', 'retry', 1)).toMatchObject({ stuck: true });
    const key = { sagaId: 'hopeless', ask: 'payout/0' };
    await steps.transaction((tx) =>
      steps.resolve(tx, served.payout, key, ({ data, succeed }) => succeed(data)),
    );
    expect(await origin.waitForEnding(trip, 'hopeless')).toBe('completed');
    expect(await t.tasks(supplier, 'hopeless#payout/0')).toEqual([]);
  });

  it("refuses to discard the pivot's dead letter, and lets a person resolve it", async () => {
    scenes.on('by hand ticket', () => fail());
    await begin('by hand', [7]);
    const letter = await t.note('by hand', 'dead-letter');
    await t.command('discard', letter);
    await t.note('by hand', 'discard-refused');
    await steps.transaction((tx) =>
      steps.resolve(tx, served.ticket, 'by hand', ({ data, succeed }) => succeed(data)),
    );
    expect([letter.undiscardable, (await t.box.waitFor(Booked, 'by hand')).data]).toEqual([true, { n: 8 }]);
    await t.note('by hand', 'recovered');
  });

  it('stores an answer though the next function throws, and goes on when that is redriven', async () => {
    functions.set(101, () => fail('no such currency'));
    await begin('thrown', [101]);
    const letter = await t.note('thrown', 'dead-letter');
    expect(letter).toMatchObject({ participant: 'desk', cause: { message: 'no such currency' } });
    functions.delete(101);
    await t.command('redrive', letter);
    expect(await origin.waitForEnding(trip, 'thrown')).toBe('completed');
  });

  it('takes the outcome of an answer that cannot be read, and its data from a repeat', async () => {
    const isWaiting = waits('garbled', 'card');
    await begin('garbled', [1]);
    await isWaiting();
    await t.box.sendRaw(commands.card.succeeds, {
      key: 'garbled',
      value: Buffer.from('?'),
      headers: { ce_ask: 'card' },
    });
    expect((await t.note('garbled', 'retry')).cause.message).toMatch(/needs the data of "card"/);
    await steps.transaction((tx) =>
      steps.resolve(tx, served.card, 'garbled', ({ succeed }) => succeed({ n: 40 })),
    );
    expect((await t.box.waitFor(Booked, 'garbled')).data).toEqual({ n: 41 });
  });

  it('has a repeated command answered again and not run, and tells asks of one saga apart', async () => {
    const [first, second] = [waits('two', 'room/0'), waits('two', 'room/1')];
    await begin('two', [1, 2]);
    await Promise.all([first(), second()]);
    const resolve = (which: string | { sagaId: string; ask: string }) =>
      steps.transaction((tx) => steps.resolve(tx, served.room, which, ({ data, succeed }) => succeed(data)));
    await expect(resolve('two')).rejects.toThrow(/room\/0, room\/1/);
    await resolve({ sagaId: 'two', ask: 'room/1' });
    const ofSaga = async (topic: typeof Booked) =>
      (await t.box.records(topic)).filter(({ key }) => String(key) === 'two');
    await t.box.sendRaw(commands.room.asks, ...(await ofSaga(commands.room.asks)));
    const answers = await t.box.until(
      'a second answer',
      async () => (await ofSaga(commands.room.succeeds)).length === 2 && ofSaga(commands.room.succeeds),
    );
    expect(answers.map(({ headers }) => String(headers.ce_ask))).toEqual(['room/1', 'room/1']);
    expect([answers[0]?.value, scenes.count('two room/1')]).toEqual([answers[1]?.value, 1]);
  });

  it('makes a dead letter of a command or an answer that names no ask', async () => {
    const isWaiting = waits('nameless', 'card');
    await begin('nameless', []);
    await isWaiting();
    await Promise.all([
      t.box.send(commands.card.succeeds, 'nameless', { n: 1 }),
      t.box.send(commands.card.asks, 'nameless', { n: 1 }),
    ]);
    const letters = [await t.note('nameless', 'dead-letter'), await t.note('nameless', 'dead-letter', 1)];
    expect(letters.map(({ cause }) => cause.kind)).toEqual(['no-ask', 'no-ask']);
  });
});

describe('a plan whose origin is down while its pivot takes effect', () => {
  const { desk, supplier, trip, served, scenes } = tripOf();
  const t = benchOf([desk, supplier]);

  it('completes, though the deadline has passed', async () => {
    const [origin, steps] = await Promise.all([t.box.start(desk), t.box.start(supplier)]);
    scenes.on('away ticket', () => 'wait');
    await origin.transaction((tx) => origin.begin(tx, trip, 'away', { rooms: [1], isDoubtful: false }));
    await t.reaches(supplier, 'away#ticket', 'waiting');
    await origin.stop();
    await steps.transaction((tx) =>
      steps.resolve(tx, served.ticket, 'away', ({ data, succeed }) => succeed(data)),
    );
    await t.box.waitFor(commands.ticket.succeeds, 'away');
    await t.box.query(
      desk,
      `update quadrille.states set saga_start = now() - interval '3 h', deadline = now()`,
    );
    expect(await (await t.box.start(desk)).waitForEnding(trip, 'away')).toBe('completed');
    expect(await t.marks(supplier, 'away')).not.toContainEqual(expect.stringContaining('undo'));
  });
});
