import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Announcement } from '../src/declare/declaration.ts';
import type { HandlerDeclaration } from '../src/kinds/kinds.ts';
import { topologyOf } from '../src/kinds/topology.ts';
import { holdupsOf, isStuck } from '../src/observe/holdups.ts';
import { causePattern, openDeadLetters } from '../src/observe/problems.ts';
import { foldSagas } from '../src/observe/saga.ts';
import { explainSilence } from '../src/observe/silence.ts';
import type { Envelope } from '../src/wire/envelope.ts';
import type { Note } from '../src/wire/journal.ts';

const foldSaga = (...given: Parameters<typeof foldSagas<Envelope>>) => foldSagas(...given).at(-1);

const flow = { name: 'trip', version: 2, starts: 'asked', completes: 'booked', cancels: 'dropped' };
const announce = (name: string, ...handlers: HandlerDeclaration[]): Announcement => {
  return { name, handlers, publishes: [], schemas: {}, consumerGroup: name, topics: {} };
};
const topology = topologyOf([
  announce('trips', {
    kind: 'origin',
    name: 'trip',
    flow,
    completeOn: [{ event: 'paid' }, { event: 'insured', since: 2 }],
    cancelOn: ['released'],
    deadlineMs: 60_000,
  }),
  announce('seats', {
    kind: 'step',
    name: 'hold',
    flow,
    on: [{ event: 'asked' }],
    succeeds: 'held',
    undo: { on: ['declined'], emits: 'released' },
  }),
  announce('cards', {
    kind: 'step',
    name: 'pay',
    flow,
    on: [{ event: 'held' }],
    succeeds: 'paid',
    refuses: 'declined',
    undo: { on: [], emits: 'refunded' },
  }),
  announce('cover', {
    kind: 'step',
    name: 'insure',
    flow,
    on: [{ event: 'paid' }],
    succeeds: 'insured',
    since: 2,
  }),
]);

const T = 1_700_000_000_000;
const events = (names: string, flowVersion = 1): Envelope[] =>
  names.split(' ').map((type, index) => ({ id: type, type, time: T + index, flowVersion }));
const cause = { kind: 'handler-error', message: 'Card 4242 timed out after 30ms' };
const note = (at: number, type: string, rest = {}) =>
  ({
    id: `note-${at}`,
    time: new Date(T + at).toISOString(),
    type,
    participant: 'cards',
    handler: 'pay',
    sagaId: 'trip-1',
    taskId: 'task-1',
    work: 'run',
    ...rest,
  }) as Note;
const retry = (at: number, stuck = false) =>
  note(at, 'retry', { attempt: 1, nextAt: new Date(T + 999).toISOString(), stuck, cause });
const died = (at: number, deadLetterId: string, rest = {}) =>
  note(at, 'dead-letter', { deadLetterId, attempts: 3, cause, ...rest });
const redriven = (at: number, deadLetterId: string) =>
  note(at, 'redriven', { deadLetterId, requestedBy: 'x' });
const discarded = note(20, 'discarded', { deadLetterId: 'a', requestedBy: 'x' });

describe('a saga seen from the topics', () => {
  test.each<[string, Note[], string, string]>([
    ['asked', [], 'running', 'seats run held'],
    ['asked held paid', [], 'running', 'trips complete booked'],
    ['asked held paid booked', [], 'completed', ''],
    ['asked held declined', [], 'compensating', 'seats undo released'],
    ['asked held declined released', [], 'compensating', 'trips cancel dropped'],
    ['asked held declined released dropped', [], 'cancelled', ''],
    ['asked held paid dropped', [], 'compensating', 'cards undo refunded, seats undo released'],
    ['asked held dropped released', [], 'compensating', 'cards answer paid'],
    ['asked held dropped released', [note(9, 'waiting')], 'compensating', 'cards answer paid'],
    ['asked held dropped released', [note(9, 'empty-undo')], 'cancelled', ''],
    ['asked held dropped released', [note(9, 'calling')], 'compensating', 'cards find-out paid'],
    ['asked held dropped released', [note(9, 'calling'), note(10, 'abandoned')], 'cancelled', ''],
    ['asked held', [note(9, 'waiting')], 'running', 'cards resolve paid'],
    ['asked held', [retry(9)], 'running', 'cards run paid'],
    ['asked held', [retry(9), died(10, 'a')], 'needs-attention', 'cards run paid'],
    ['asked held', [retry(9), died(10, 'a'), redriven(11, 'a')], 'running', 'cards run paid'],
    ['asked held', [died(10, 'a'), redriven(11, 'a'), died(12, 'b')], 'needs-attention', 'cards run paid'],
    ['asked held', [died(10, 'a'), discarded], 'running', 'trips deadline dropped'],
    ['asked held dropped released', [died(10, 'a'), note(11, 'overtaken')], 'cancelled', ''],
    ['asked held paid dropped released', [retry(9, true)], 'needs-attention', 'cards undo refunded'],
    ['asked held paid booked', [died(9, 'a', { handler: 'mail' })], 'needs-attention', ''],
  ])('%s (case %#), in any order and with duplicates', (names, notes, status, waits) => {
    const saga = foldSaga(topology, events(names), notes)!;
    expect(saga.status).toBe(status);
    expect(saga.waitingOn.map((w) => `${w.participant} ${w.work} ${w.event}`).join(', ')).toBe(waits);
    const jumbled = <T>(items: T[]) =>
      fc.shuffledSubarray([...items, ...items], { minLength: items.length * 2 });
    fc.assert(
      fc.property(jumbled(events(names)), jumbled(notes), (someEvents, someNotes) => {
        expect(foldSaga(topology, someEvents, someNotes)).toEqual(saga);
      }),
      { seed: 1, numRuns: 20 },
    );
  });

  test('shows stuck work under an id that no saga has, until it is done', () => {
    const stuck = { ...retry(9, true), flow: 'trip' };
    const saga = foldSaga(topology, [], [stuck])!;
    expect(saga).toMatchObject({ flow: 'trip', status: 'needs-attention', startedAt: T + 9 });
    expect(holdupsOf(saga)).toMatchObject([{ state: 'stuck', handler: 'pay' }]);
    expect(foldSaga(topology, [], [died(9, 'a', { flow: 'trip' })])?.status).toBe('needs-attention');
    expect(foldSaga(topology, [], [retry(9, true)])?.flow).toBe('(none)');
    expect(foldSagas(topology, [], [stuck, note(10, 'recovered')])).toEqual([]);
  });

  test('blames no step that a release which was rolled back may have replaced', () => {
    const waits = [note(9, 'waiting', { handler: 'pay-later', flow: 'trip' })];
    const owing = (version: number) =>
      foldSaga(topology, events('asked held', version), waits)?.waitingOn.map(({ handler }) => handler);
    expect([owing(2), owing(3)]).toEqual([['pay'], ['trip']]);
    const message = 'Changed for sagas of flow version 3, after 2 tries';
    expect(causePattern({ kind: 'later-release', message })).toBe(message.replace('2', '#'));
  });

  test('waits for a later step only in sagas of its version', () => {
    expect(foldSaga(topology, events('asked held paid', 2), [])?.waitingOn).toMatchObject([
      { event: 'insured' },
    ]);
  });

  test('puts causes first when clocks disagree and headers are missing', () => {
    const saga = foldSaga(topology, events('booked paid held asked'), []);
    expect(saga?.timeline.map(({ participant, type }) => `${participant} ${type}`)).toEqual([
      'trips asked',
      'seats held',
      'cards paid',
      'trips booked',
    ]);
  });

  test('is no saga when its events belong to no flow', () => {
    expect(foldSaga(topology, events('newsletter'), [])).toBeUndefined();
  });

  test('is stuck on a silent service only after a while, and on a wait() only once that is due', () => {
    const stuckAt = (notes: Note[], now: number) =>
      holdupsOf(foldSaga(topology, events('asked held'), notes)!).some((holdup) => isStuck(holdup, T + now));
    expect([stuckAt([], 1000), stuckAt([], 20_000)]).toEqual([false, true]);
    expect([20_000, 80_000].map((now) => stuckAt([note(9, 'waiting')], now))).toEqual([false, true]);
    expect(stuckAt([died(9, 'a')], 10)).toBe(true);
    expect(stuckAt([died(9, 'a'), redriven(50_000, 'a')], 51_000)).toBe(false);
    expect(stuckAt([died(9, 'a'), redriven(50_000, 'a'), retry(50_001)], 51_000)).toBe(true);
  });

  test('stays stuck on a silent service when its deadline cancels it', () => {
    const late = ['dropped', 'released'].map((type) => ({ id: type, type, time: T + 60_000 }));
    const holdups = holdupsOf(foldSaga(topology, [...events('asked held'), ...late], [])!);
    expect(holdups.filter((holdup) => isStuck(holdup, T + 60_001))).toMatchObject([{ work: 'answer' }]);
  });

  test('is finding out while a lookup fails, but not once it fails to store the verdict', () => {
    const failing = (attempt: number) =>
      foldSaga(topology, events('asked held'), [
        note(9, 'unknown-outcome', { cause }),
        { ...retry(10), attempt } as Note,
      ])?.problems;
    expect([failing(0), failing(2)]).toMatchObject([
      [{ attempts: 1, findingOut: true }],
      [{ attempts: 2, findingOut: undefined }],
    ]);
  });

  test('is held up once by an undo that two events ask for', () => {
    const notes = [retry(9, true), { ...retry(10, true), taskId: 'task-2' }];
    expect(holdupsOf(foldSaga(topology, events('asked held paid dropped released'), notes)!)).toMatchObject([
      { state: 'stuck', owes: 'refunded', since: T + 9 },
    ]);
  });

  test('counts the calls that got no answer, and owes no refund while it finds out', () => {
    const unanswered = [10, 11, 12, 13].map((at) => note(at, 'unknown-outcome', { cause, work: 'call' }));
    const saga = foldSaga(topology, events('asked held dropped released'), [
      note(9, 'calling'),
      ...unanswered,
    ])!;
    expect(holdupsOf(saga)).toMatchObject([
      { owes: undefined, work: 'find-out', problem: { attempts: 4, findingOut: true } },
    ]);
  });

  test('owes nothing for a junk record once that is discarded', () => {
    const junk = { id: 'junk', type: 'held', time: T };
    const about = { event: junk, cause: { kind: 'not-avro', message: 'Not Avro' } };
    const notes = [died(9, 'a', about), { ...discarded, event: junk }];
    expect(foldSaga(topology, [junk], notes.slice(0, 1))).toMatchObject({ status: 'needs-attention' });
    expect(foldSagas(topology, [junk], notes)).toEqual([]);
    expect(foldSaga(topology, [...events('asked'), junk], notes)?.waitingOn).toMatchObject([
      { event: 'held' },
    ]);
  });

  test('keeps its first ending, even one that a reaction could not read and has given up', () => {
    const junk = { id: 'junk', type: 'booked', time: T + 5 };
    const about = { event: junk, cause: { kind: 'not-avro', message: 'Not Avro' } };
    const notes = [died(9, 'a', about), { ...discarded, event: junk }];
    expect(foldSaga(topology, [...events('asked held'), junk], notes)).toMatchObject({ status: 'completed' });
    for (const some of [notes.slice(0, 1), notes])
      expect(foldSaga(topology, [...events('asked dropped'), junk], some)).toMatchObject({
        ending: 'cancelled',
        endedAt: T + 1,
      });
  });

  test('keeps the deadline that it began with, whatever its origin announces now', () => {
    const [asked, held] = events('asked held');
    const dueAt = (deadlineMs?: number) =>
      foldSaga(topology, [{ ...asked!, deadlineMs }, held!], [note(9, 'waiting')])?.waitingOn[0]?.dueAt;
    expect([dueAt(3_600_000), dueAt(5000), dueAt()]).toEqual([T + 3_600_000, T + 5000, T + 60_000]);
  });

  test('is no saga when a stray record has led to nothing that is owed', () => {
    expect(foldSagas(topology, events('declined'), [])).toEqual([]);
    expect(foldSaga(topology, [{ ...events('declined')[0]!, sagaStart: T }], [])).toBeDefined();
  });

  test('owes a confirm for each step that succeeded, while its service has not read the ending', () => {
    const owed = (...late: string[]) =>
      holdupsOf(foldSaga(topology, events('asked held paid booked'), [], (name) => late.includes(name))!);
    expect(owed()).toEqual([]);
    expect(owed('seats', 'cover', 'trips')).toMatchObject([
      { state: 'silent', participant: 'seats', work: 'confirm', owes: undefined, dueAt: T + 3 },
    ]);
  });

  test('still waits for a step whose reminder was discarded', () => {
    const notes = [note(9, 'waiting'), died(10, 'a', { work: 'remind' }), { ...discarded, work: 'remind' }];
    expect(foldSaga(topology, events('asked held'), notes)?.waitingOn).toMatchObject([{ work: 'resolve' }]);
  });

  test('is two sagas when two flows use its id, each with its own events and problems', () => {
    const back = { name: 'return', version: 1, starts: 'sent-back', completes: 'credited', cancels: 'kept' };
    const origin = {
      kind: 'origin' as const,
      name: 'return',
      flow: back,
      completeOn: [{ event: 'checked' }],
      cancelOn: [],
      deadlineMs: 1,
    };
    const both = topologyOf([...topology.participants, announce('returns', origin)]);
    const sagas = foldSagas(both, events('asked held paid booked sent-back'), [
      died(9, 'a', { flow: 'trip' }),
    ]);
    expect(
      sagas.map((saga) => [saga.flow, saga.status, saga.timeline.map(({ type }) => type).join(' ')]),
    ).toEqual([
      ['trip', 'needs-attention', 'asked held paid booked dead-letter'],
      ['return', 'running', 'sent-back'],
    ]);
  });

  test('is said to wait for a service that is down only if that has events to read', () => {
    const late = {
      kind: 'step' as const,
      name: 'pay',
      flow,
      on: [{ event: 'held' }],
      succeeds: 'paid',
      from: 'now' as const,
    };
    const cards = { participant: 'cards', handler: 'pay' };
    expect(explainSilence(topology, cards, 3)).toContain('down or behind');
    expect(explainSilence(topology, cards, 0)).toContain('has read every event');
    expect(explainSilence(topologyOf([announce('cards', late)]), cards, 3)).toMatch(
      /^It is declared with from: 'now', so it skips on purpose/,
    );
  });
});

describe('a step and its fallback, which emit the same success', () => {
  const step = { kind: 'step' as const, flow, succeeds: 'paid' };
  const card = { ...step, name: 'card', on: [{ event: 'asked' }], refuses: 'declined' };
  const invoice = { ...step, name: 'invoice', on: [{ event: 'declined' }] };
  const undo = (emits: string) => ({ undo: { on: [], emits } });
  const handlers = [
    { ...card, ...undo('refunded') },
    { ...invoice, ...undo('credited') },
  ];
  const apart = topologyOf(handlers.map((handler) => announce(handler.name, handler)));
  const together = topologyOf([announce('pay', ...handlers)]);

  test.each([
    ['the one that refused', apart, 'asked declined paid dropped', {}, 'credited'],
    ['the fallback that never ran', apart, 'asked paid dropped', { source: 'card' }, 'refunded'],
    [
      'such a fallback in the same service',
      together,
      'asked paid dropped',
      { causationId: 'asked' },
      'refunded',
    ],
  ])('%s owes no undo', (_, system, names, headers, owed) => {
    const seen = events(names).map((event) => (event.type === 'paid' ? { ...event, ...headers } : event));
    expect(foldSaga(system, seen, [])?.waitingOn.map(({ event }) => event)).toEqual([owed]);
    const undone = [...seen, { id: owed, type: owed, time: T + 9 }];
    expect(foldSaga(system, undone, [])).toMatchObject({ status: 'cancelled', waitingOn: [] });
  });
});

test("a reaction's call can be a dead letter, though its run had failed and recovered", () => {
  const call = died(3, 'b', { work: 'call' });
  const run = [died(0, 'a'), redriven(1, 'a'), note(2, 'recovered')].map((each) => ({
    ...each,
    work: 'react',
  }));
  expect(openDeadLetters([...run, call])).toEqual([call]);
});

test('a dead letter is open until it is repaired, even with no saga id or with a skewed clock', () => {
  const keyless = died(1, 'k', { id: 'keyless', sagaId: null, taskId: 'task-2' });
  expect(openDeadLetters([keyless, keyless, died(10, 'a'), redriven(5, 'a')])).toEqual([keyless]);
});

test.each([
  ['No wallet for customer-17 (needs 1200).', 'No wallet for # (needs #).'],
  ['connect ECONNREFUSED 127.0.0.1:5432\n  at Socket', 'connect ECONNREFUSED #'],
  ['Saga 6f1c2a9e-aaaa-4bbb-8ccc-deadbeefcafe: no mail to a@b.example', 'Saga #: no mail to #'],
  ['Saga abc is not abcd', 'Saga # is not abcd'],
  ['HTTP 503 for order 503', 'HTTP 503 for order #'],
  ['Request failed with status code 403', 'Request failed with status code 403'],
  ['Got 429 Too Many Requests after 300 ms', 'Got 429 Too Many Requests after # ms'],
  ['SQLSTATE 23505 in row 12345', 'SQLSTATE 23505 in row #'],
  ['', 'handler-error'],
])('the cause %j groups as %j', (message, pattern) => {
  expect(causePattern({ kind: 'handler-error', message }, 'abc')).toBe(pattern);
});
