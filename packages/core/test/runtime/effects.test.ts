import { describe, expect, it } from 'vitest';
import { participant, Unavailable } from '../../src/index.ts';
import {
  benchOf,
  Cancelled,
  counted,
  fail,
  gate,
  jobFlow,
  migrations,
  Refused,
  Script,
  Started,
  Undone,
  Worked,
  write,
} from './fixture.ts';

function payerOf(canLookUp: boolean, abandons = false) {
  const bank = new Map<string, string>();
  const keys = new Map<string, Set<string>>();
  const [calls, lookups, reversals] = [new Script<() => void>(), new Script(), new Script()];
  const remember = (sagaId: string, key: string) =>
    keys.set(sagaId, (keys.get(sagaId) ?? new Set()).add(key));
  /** What each part of the effect was handed. It then spoils its copy. */
  const handed: string[] = [];
  const take = (part: string, sagaId: string, input: { serial: number }) => {
    handed.push(`${sagaId} ${part} ${input.serial}`);
    input.serial = -1;
  };
  const payer = participant('payer', { migrations });
  payer.step(jobFlow, 'pay', {
    on: Started,
    succeeds: Worked,
    refuses: Refused,
    retry: ['20ms'],
    run: ({ sagaId, data, call }) =>
      call({ input: { serial: 100 + data.n, at: sagaId === 'dated' ? new Date() : undefined } }),
    abandon: abandons ? ({ tx, sagaId }) => write(tx, sagaId, 'abandon') : undefined,
    effect: {
      timeout: '1500ms',
      settle: '500ms',
      async call({ sagaId, data, input, idempotencyKey, succeed, refuse }) {
        take('call', sagaId, input);
        remember(sagaId, idempotencyKey);
        const charge = () => void bank.set(sagaId, 'charged');
        await calls.play(sagaId, charge);
        if (data.n < 0) return refuse(data);
        charge();
        return succeed(data, { keep: 'receipt' });
      },
      lookup: canLookUp
        ? async ({ sagaId, data, input, idempotencyKey, succeed }) => {
            take('lookup', sagaId, input);
            remember(sagaId, idempotencyKey);
            await lookups.play(sagaId, undefined);
            return bank.has(sagaId) ? succeed(data, { keep: 'receipt' }) : undefined;
          }
        : undefined,
      record: ({ tx, sagaId, kept, input }) => (take('record', sagaId, input), write(tx, sagaId, kept)),
      async reverse({ sagaId, input, idempotencyKey }) {
        take('reverse', sagaId, input);
        remember(sagaId, idempotencyKey);
        await reversals.play(sagaId, undefined);
        bank.set(sagaId, 'refunded');
      },
    },
    undo: { emits: Undone, run: async ({ tx, sagaId, done }) => (await write(tx, sagaId, 'undo'), done) },
  });
  return { payer, bank, handed, keys, calls, lookups, reversals };
}

describe.concurrent('an effect with a lookup', () => {
  const { payer, bank, handed, keys, calls, lookups, reversals } = payerOf(true);
  const t = benchOf([payer], (box) => box.start(payer));

  it('commits its intent first, and is reversed under a key of its own until that works', async () => {
    let during: string | undefined;
    calls.on('paid', async () => (during = await t.status(payer, 'paid')));
    reversals.on('paid', (_, call) => call < 4 && fail());
    await t.box.send(Started, 'paid', { n: 1 });
    await t.box.waitFor(Worked, 'paid');
    await t.box.send(Cancelled, 'paid', { n: 0 }, { ce_reason: 'Because.' });
    expect((await t.box.waitFor(Undone, 'paid')).headers.ce_reason).toBe('Because.');
    expect([during, bank.get('paid'), keys.get('paid')?.size]).toEqual(['calling', 'refunded', 2]);
    expect(await t.marks(payer, 'paid')).toEqual(['receipt', 'undo']);
    expect(await t.tasks(payer, 'paid')).toEqual([]);
  });

  it('is handed the same input on every call, lookup and reversal', async () => {
    calls.on('handed', (_, call) => call === 1 && fail());
    await t.box.send(Started, 'handed', { n: 7 });
    await t.box.waitFor(Worked, 'handed');
    await t.box.send(Cancelled, 'handed', { n: 0 });
    await t.box.waitFor(Undone, 'handed');
    expect(calls.count('handed')).toBe(2);
    expect([...new Set(handed.filter((line) => line.startsWith('handed')))]).toEqual(
      ['call', 'lookup', 'record', 'reverse'].map((part) => `handed ${part} 107`),
    );
  });

  it('is not called with an input that JSON would change', async () => {
    await t.box.send(Started, 'dated', { n: 1 });
    expect((await t.note('dated', 'dead-letter')).cause.message).toContain('input.at is a Date');
    expect(calls.count('dated')).toBe(0);
  });

  it('passes on a refusal', async () => {
    await t.box.send(Started, 'declined', { n: -1 });
    await t.box.waitFor(Refused, 'declined');
    expect(await t.status(payer, 'declined')).toBe('refused');
  });

  it('asks after a lost reply, for as long as it takes, and does not call again', async () => {
    calls.on('lost', (charge) => (charge(), fail('socket hang up')));
    lookups.on('lost', (_, call) => call < 4 && fail('lookup is down'));
    await t.box.send(Started, 'lost', { n: 1 });
    await t.box.waitFor(Worked, 'lost');
    await t.note('lost', 'unknown-outcome');
    expect([calls.count('lost'), keys.get('lost')?.size]).toEqual([1, 1]);
  });

  it('does not believe "not found" until the call has settled, so a late charge is reversed', async () => {
    let chargeLate = () => {};
    calls.on('late', (charge) => ((chargeLate = charge), fail('gateway timeout')));
    lookups.on('late', async (_, call) => {
      if (call === 2) chargeLate();
    });
    await t.box.send(Started, 'late', { n: 1 });
    await t.box.until('the call', () => calls.count('late'));
    await t.box.send(Cancelled, 'late', { n: 0 });
    await t.box.waitFor(Undone, 'late');
    expect([calls.count('late'), bank.get('late')]).toEqual([1, 'refunded']);
  });

  it('calls again under the same key once it is sure that nothing happened, then gives up', async () => {
    calls.on('hopeless', () => fail('bad request'));
    await t.box.send(Started, 'hopeless', { n: 1 });
    expect((await t.note('hopeless', 'dead-letter')).cause.message).toMatch(
      /No call took effect in 2 attempts. bad request/,
    );
    expect([calls.count('hopeless'), keys.get('hopeless')?.size]).toEqual([2, 1]);
    await t.box.send(Cancelled, 'hopeless', { n: 0 });
    await t.reaches(payer, 'hopeless', 'blocked');
    await t.note('hopeless', 'overtaken');
    expect(bank.has('hopeless')).toBe(false);
  });

  it('reverses a call that succeeds after it was given up for lost', async () => {
    const hang = gate();
    calls.on('zombie', () => hang.opened);
    await t.box.send(Started, 'zombie', { n: 1 });
    await t.box.until('the call', () => calls.count('zombie'));
    await t.box.send(Cancelled, 'zombie', { n: 0 });
    await t.reaches(payer, 'zombie', 'blocked');
    hang.open();
    await t.reaches(payer, 'zombie', 'undone');
    expect(bank.get('zombie')).toBe('refunded');
    expect(handed).toContain('zombie reverse 101');
    expect(await t.box.eventsOf(Worked, 'zombie')).toEqual([]);
  });
});

describe.concurrent('a step with an abandon', () => {
  const { payer, bank, calls } = payerOf(true, true);
  const t = benchOf([payer], (box) => box.start(payer));

  it('is not undone as well, when its call succeeds after it was given up for lost', async () => {
    const hang = gate();
    calls.on('zombie', () => hang.opened);
    await t.box.send(Started, 'zombie', { n: 1 });
    await t.box.until('the call', () => calls.count('zombie'));
    await t.box.send(Cancelled, 'zombie', { n: 0 });
    await t.reaches(payer, 'zombie', 'blocked');
    hang.open();
    await t.reaches(payer, 'zombie', 'undone');
    expect([bank.get('zombie'), await t.marks(payer, 'zombie')]).toEqual(['refunded', ['abandon']]);
  });
});

describe.concurrent('an effect with no lookup', () => {
  const { payer, calls } = payerOf(false);
  const Ticked = counted('clock.ticked');
  const mails = new Script<number>();
  const sent: string[] = [];
  payer.reaction('mail', {
    on: Ticked,
    effect: {
      async call({ sagaId, data, idempotencyKey }) {
        await mails.play(sagaId, data.n);
        sent.push(`${data.n} ${idempotencyKey}`);
      },
    },
  });
  const t = benchOf([payer], (box) => box.start(payer));

  it('waits for a person, who can have it called again', async () => {
    calls.on('unsure', (_, call) => call === 1 && fail('socket hang up'));
    await t.box.send(Started, 'unsure', { n: 1 });
    const letter = await t.note('unsure', 'dead-letter');
    expect([letter.cause.kind, calls.count('unsure')]).toEqual(['unknown-outcome', 1]);
    await t.command('redrive', letter);
    await t.box.waitFor(Worked, 'unsure');
  });

  it('holds an undo until a person says that the call never happened', async () => {
    calls.on('held', () => fail('socket hang up'));
    await t.box.send(Started, 'held', { n: 1 });
    const letter = await t.note('held', 'dead-letter');
    await t.box.send(Cancelled, 'held', { n: 0 });
    await t.box.until(
      'the undo',
      async () =>
        (await t.box.query(payer, `select from quadrille.states where detail->>'owed' = 'undo'`)).length,
    );
    await t.command('discard', letter);
    await t.reaches(payer, 'held', 'blocked');
    expect(calls.count('held')).toBe(1);
  });

  it("sends a reaction's calls once each and in order, waiting out Unavailable", async () => {
    mails.on('mailed', (_, call) => (call < 3 ? Promise.reject(new Unavailable('refused')) : undefined));
    for (const n of [1, 2, 1, 3]) await t.box.send(Ticked, 'mailed', { n }, { ce_id: `tick-${n}` });
    await t.box.until(
      'three mails',
      async () => sent.length >= 3 && (await t.tasks(payer, 'mailed')).length === 0,
    );
    expect(sent.map((line) => line[0])).toEqual(['1', '2', '3']);
    expect(new Set(sent.map((line) => line.slice(2))).size).toBe(3);
  });
});
