import { describe, expect, test } from 'vitest';
import { check } from '../../src/check/check.ts';
import type { Report } from '../../src/check/finding.ts';
import { reportText } from '../../src/check/render/text.ts';
import { branching, TEN_STEPS } from './large-flows.ts';
import { declare, type Sketch } from './sketch.ts';

const rulesIn = ({ findings }: Report) =>
  findings.map(({ severity, rule, subject }) => `${severity} ${rule} ${subject}`);

const TRIP = {
  steps: {
    seat: { on: 'started', undoOn: ['pay.failed'] },
    pay: { on: 'seat.done', refuses: true, effect: true },
  },
  complete: 'pay.done',
  cancel: ['seat.undone'],
} satisfies Sketch;

const tripWith = (steps: Sketch['steps'], rest: Partial<Sketch> = {}) =>
  declare({ ...TRIP, steps: { ...TRIP.steps, ...steps }, ...rest });

describe('a sound flow', () => {
  test('is proved', () => {
    expect(check(declare(TRIP))).toMatchObject({
      ok: true,
      findings: [],
      flows: [{ proved: true, versions: [1] }],
    });
  });

  test('is proved for each version that a since tells apart', () => {
    const report = check(
      tripWith({ visa: { on: 'started', since: 3 } }, { version: 5, complete: ['pay.done', 'visa.done@3'] }),
    );
    expect(report).toMatchObject({ ok: true, findings: [], flows: [{ versions: [5, 2] }] });
  });

  test('may pass a refusal on through a reaction', () => {
    const reactions = { relay: { on: 'pay.failed', emits: ['declined'] } };
    expect(rulesIn(check(tripWith({}, { reactions, cancel: ['declined'] })))).toEqual([]);
  });
});

describe('size', () => {
  test('ten steps in three parallel branches are proved in few states', () => {
    const report = check(declare(TEN_STEPS), { maxStates: 20_000 });
    expect(report).toMatchObject({ ok: true, findings: [], flows: [{ steps: 10, proved: true }] });
  });

  test('a mistake at the far end of those ten steps is found', () => {
    const b1s1 = { ...TEN_STEPS.steps.b1s1!, undoOn: ['b1s2.failed', 'b1s2.undone', 'b3s3.done'] };
    const { findings } = check(declare({ ...TEN_STEPS, steps: { ...TEN_STEPS.steps, b1s1 } }));
    const { trace } = findings.find(({ rule }) => rule === 'completed-but-undone')!;
    // Ten successes, three arrivals at the origin, and the undo.
    expect(trace).toMatchObject({ shortest: true, moves: { length: 14 } });
  });

  test('a flow that is too large is refused, though nothing is wrong with it', () => {
    const report = check(declare(TEN_STEPS), { maxStates: 5000 });
    expect(rulesIn(report)).toEqual(['error too-large desk/trip']);
    expect(report).toMatchObject({ ok: false, flows: [{ proved: false, states: 5000 }] });
  });

  test('so is one whose join alone is too large', () => {
    expect(rulesIn(check(declare(branching(40, 1)), { maxStates: 5000 }))).toEqual([
      'error too-large desk/trip',
    ]);
  });
});

describe('warnings', () => {
  const lastWithNoUndo = tripWith({ mail: { on: 'pay.done', undoOn: false } }, { complete: 'mail.done' });

  test('a step with no undo that only a deadline can strand is named as an exception to the proof', () => {
    const report = check(lastWithNoUndo);
    expect(rulesIn(report)).toEqual(['warning no-undo mail/work']);
    expect(report.ok).toBe(true);
    expect(reportText(report)).toContain('every step that ran undone (except for mail/work, as warned).');
  });

  test('fail a strict check', () => {
    expect(check(lastWithNoUndo, { strict: true }).ok).toBe(false);
  });

  test('a race that only sagas from before a retirement can run', () => {
    const report = check(tripWith({ fax: { on: 'started', refuses: true, retired: true } }));
    expect(rulesIn(report)).toEqual(['warning completed-but-refused fax/work']);
    expect(report.findings[0]?.trace?.beforeRetirement).toBe(true);
  });

  test('a step that waits for two events that rule each other out', () => {
    expect(rulesIn(check(tripWith({ odd: { on: ['pay.done', 'pay.failed'] } })))).toEqual([
      'warning never-runs odd/work',
    ]);
  });

  test('reactions in a ring, or on an event from elsewhere', () => {
    const reactions = {
      ping: { on: 'tock', emits: ['tick'] },
      pong: { on: 'tick', emits: ['tock'] },
      spy: { on: 'foreign', emits: [] },
    };
    const report = check(tripWith({}, { reactions }));
    expect(rulesIn(report)).toEqual(['warning never-emitted foreign', 'warning cycle ping/react']);
    expect(report.findings[1]?.message).toContain('ping/react → tick → pong/react → tock → ping/react');
  });
});

describe('wiring', () => {
  const renamed = (sketch: Sketch) =>
    declare(sketch).map((declared) => ({ ...declared, name: `other-${declared.name}` }));

  test('a flow needs an origin', () => {
    const report = check(declare(TRIP).slice(1));
    expect(rulesIn(report)).toEqual(['error no-origin trip']);
    expect(report.flows[0]?.proved).toBe(false);
  });

  test('and only one', () => {
    expect(rulesIn(check([...declare(TRIP), renamed(TRIP)[0]!]))).toEqual(['error two-origins trip']);
  });

  test('an event belongs to one flow', () => {
    const report = check([
      ...declare(TRIP),
      ...renamed({ name: 'tour', steps: { seat: { on: 'started' } }, complete: 'seat.done' }),
    ]);
    expect(rulesIn(report)).toContain('error shared-event seat.done');
    expect(report.flows.map(({ proved }) => proved)).toEqual([false, false]);
  });
});

describe('against an earlier version', () => {
  const against = declare(TRIP);
  const visa = { on: 'started', since: 2 };
  const { seat, pay } = TRIP.steps;

  test.each([
    ['no change', tripWith({})],
    ['a step added from now', tripWith({ log: { on: 'started', from: 'now' } })],
    ['a step added with since', tripWith({ visa }, { version: 2, complete: ['pay.done', 'visa.done@2'] })],
    [
      'a step put in the middle with since',
      tripWith({ visa, pay: { ...pay, on: ['seat.done', 'visa.done@2'] } }, { version: 2 }),
    ],
  ])('accepts %s', (_, next) => {
    expect(rulesIn(check(next, { against }))).toEqual([]);
  });

  test.each([
    ['a step added for every saga', tripWith({ log: { on: 'started' } }), ['handler-added log/work']],
    [
      'a since with no new version',
      tripWith({ log: { on: 'started', since: 1 } }),
      ['handler-added log/work'],
    ],
    [
      'a renamed step',
      declare({ ...TRIP, steps: { seat, card: { ...pay, succeeds: 'pay.done', refuses: false } } }),
      ['never-emitted pay.failed', 'handler-removed pay/work', 'handler-added card/work'],
    ],
    [
      'a join that grew',
      tripWith({}, { complete: ['pay.done', 'seat.done'] }),
      ['trigger-changed desk/trip'],
    ],
    ['a lost effect', tripWith({ pay: { ...pay, effect: false } }), ['unwinding-changed pay/work']],
    ['another way to cancel', tripWith({}, { cancel: ['pay.failed'] }), ['unwinding-changed desk/trip']],
    [
      'a flow that is gone',
      [],
      ['handler-removed desk/trip', 'handler-removed pay/work', 'handler-removed seat/work'],
    ],
  ])('rejects %s', (_, next, rules) => {
    expect(rulesIn(check(next, { against }))).toEqual(rules.map((rule) => `error ${rule}`));
  });

  test('rejects a lower version, a join that shrank, a lost undo and another ending', () => {
    const earlier = tripWith({}, { version: 2, complete: ['pay.done', 'seat.done'] });
    const next = JSON.stringify(tripWith({ pay: { ...pay, undoOn: false } })).replaceAll(
      '"cancelled"',
      '"aborted"',
    );
    expect(rulesIn(check(JSON.parse(next), { against: earlier }))).toEqual([
      'error flow-changed trip',
      'error flow-changed trip',
      'error trigger-changed desk/trip',
      'error unwinding-changed pay/work',
      'warning no-undo pay/work',
    ]);
  });

  test('only warns of dropping a retired step, or the marks of an older version', () => {
    const complete = ['pay.done', 'visa.done'];
    const earlier = tripWith(
      { visa, fax: { on: 'started', retired: true } },
      { version: 2, complete: ['pay.done', 'visa.done@2'] },
    );
    expect(
      rulesIn(check(tripWith({ visa: { on: 'started' } }, { version: 2, complete }), { against: earlier })),
    ).toEqual([
      'warning trigger-changed desk/trip',
      'warning handler-removed fax/work',
      'warning trigger-changed visa/work',
    ]);
  });
});

describe('a wait', () => {
  const tripWaiting = (times: object) =>
    declare(TRIP).map((each) => ({
      ...each,
      handlers: each.handlers.map((handler) => (each.name === 'seat' ? { ...handler, ...times } : handler)),
    }));
  const YEAR = 365 * 86_400_000;

  test('is warned of for times that do not fit its deadline', () => {
    expect(rulesIn(check(tripWaiting({ remindAfterMs: [1], keepAnswersMs: YEAR })))).toEqual([]);
    expect(rulesIn(check(tripWaiting({ remindAfterMs: [1, YEAR], keepAnswersMs: 1 })))).toEqual([
      'warning never-reminds seat/work',
      'warning answer-expires seat/work',
    ]);
  });

  test('may lose its reminders under sagas in flight, but not its early answers', () => {
    const after = (times: object) => rulesIn(check(declare(TRIP), { against: tripWaiting(times) }));
    expect(after({ remindAfterMs: [1] })).toEqual([]);
    expect(after({ keepAnswersMs: YEAR })).toEqual(['error unwinding-changed seat/work']);
  });
});
