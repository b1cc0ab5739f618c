import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { declarationOf, definitionOf } from '../../src/declare/definition.ts';
import type { HandlerDeclaration } from '../../src/kinds/kinds.ts';
import { topologyOf } from '../../src/kinds/topology.ts';
import { holdupsOf, isStuck } from '../../src/observe/holdups.ts';
import { openDeadLetters } from '../../src/observe/problems.ts';
import { foldSagas, type SagaView } from '../../src/observe/saga.ts';
import type { Envelope } from '../../src/wire/envelope.ts';
import type { Note } from '../../src/wire/journal.ts';
import { tripOf } from './trip.ts';

const foldSaga = (...given: Parameters<typeof foldSagas<Envelope>>) => foldSagas(...given).at(-1);

const [T, HOUR] = [1_700_000_000_000, 3_600_000];
const { desk, supplier } = tripOf();
const members = [desk, supplier].map((each) => declarationOf(definitionOf(each)));
const topology = topologyOf(members);

/** `room/0:asked,done` is two events of one ask. */
function events(story: string): Envelope[] {
  const parts = story.split(' ').filter(Boolean);
  const named = parts.flatMap((part) => {
    const [ask = '', endings] = part.split(':');
    return endings?.split(',').map((end) => ({ type: `${ask.split('/')[0]}.${end}`, ask })) ?? { type: part };
  });
  return [{ type: 'trip.begun' }, ...named].map((event, index) => {
    return { ...event, id: `e${index}`, time: T + index, flow: 'trip', flowVersion: 1 };
  });
}
const note = (ask: string, type: string, at = 500, more = {}) =>
  ({
    id: `${ask} ${type}`,
    time: new Date(T + at).toISOString(),
    type,
    ask,
    sagaId: 's',
    participant: 'supplier',
    handler: ask.split('/')[0],
    ...more,
  }) as Note;
const letter = (ask: string) => ({ taskId: ask, work: 'run', deadLetterId: `dead ${ask}` });
const died = (ask: string) =>
  note(ask, 'dead-letter', 500, { ...letter(ask), attempts: 1, cause: { kind: 'x', message: 'Down' } });
const fold = (story: string, ...notes: Note[]) => foldSaga(topology, events(story), notes)!;
const summary = ({ status, phase, waitingOn }: SagaView) =>
  `${[status, phase].filter(Boolean).join(' ')}: ${waitingOn.map((w) => [w.work, w.event, w.ask].filter(Boolean).join(' ')).join(', ')}`;
const blamedAt = (saga: SagaView, after: number) =>
  holdupsOf(saga).flatMap((holdup) => (isStuck(holdup, T + after) ? holdup.participant : []));

const ROOMS = 'room/0:asked,done room/1:asked,done';
const PAID = `${ROOMS} card:asked,done`;

describe("a plan's saga, seen from the topics", () => {
  test.each([
    ['', 'running: advance room.asked'],
    ['room/0:asked,done room/1:asked', 'running: run room.done room/1'],
    [ROOMS, 'running: advance card.asked'],
    ['card:asked', 'running: run card.done card'],
    [`${ROOMS} card:asked review:asked`, 'running: run card.done card, run review.done review'],
    [PAID, 'running: advance ticket.asked'],
    ['room/0:asked,done room/1:asked,refused', 'compensating unwinding: advance room.undo'],
    [`${PAID} review:asked,refused card:undo`, 'compensating unwinding: undo card.undone card'],
    [
      `${PAID} card:undo,undone room/0:undo,undone room/1:undo`,
      'compensating unwinding: undo room.undone room/1',
    ],
    ['room/0:asked,undo,undone', 'compensating unwinding: cancel trip.dropped'],
    ['room/0:asked,undo,undone trip.dropped', 'cancelled: '],
    [`${PAID} ticket:asked`, 'running at-the-pivot: run ticket.done ticket'],
    [`${PAID} ticket:asked,halt`, 'running asked-the-pivot: halt ticket.halted ticket'],
    [`${PAID} ticket:asked,halt,halted`, 'compensating unwinding: advance card.undo'],
    [`${PAID} ticket:asked,halt,done`, 'running past-the-pivot: advance payout.asked'],
    [
      `${PAID} ticket:asked,done payout/0:asked,done payout/1:asked`,
      'running past-the-pivot: run payout.done payout/1',
    ],
    [`${PAID} ticket:asked,done payout/0:asked,done`, 'running past-the-pivot: complete trip.booked'],
    [`${PAID} ticket:asked,done payout/0:asked,done trip.booked`, 'completed: '],
  ])('%s is %s', (story, expected) => {
    const [all, saga] = [events(story), fold(story)];
    expect(summary(saga)).toBe(expected);
    fc.assert(
      fc.property(fc.shuffledSubarray([...all, ...all], { minLength: all.length * 2 }), (jumbled) => {
        expect(foldSaga(topology, jumbled, [])).toEqual(saga);
      }),
      { seed: 1, numRuns: 3 },
    );
  });

  test('says which undos wait behind one that is unanswered', () => {
    expect(Object.fromEntries(fold(`${PAID} review:asked,refused card:undo`).asks)).toEqual({
      'room/0': 'held-up',
      'room/1': 'held-up',
      card: 'recalling',
      review: 'refused',
    });
  });

  test('is not stuck while a step rightly waits, and then it is the origin that is late', () => {
    const saga = fold(`${PAID} review:asked`, note('review', 'waiting'));
    expect([blamedAt(saga, HOUR / 2), blamedAt(saga, 1.5 * HOUR)]).toEqual([[], ['desk']]);
  });

  test('waits for its deadline once the dead letter of its function has been discarded', () => {
    const by = { ...letter('room/1'), participant: 'desk', handler: 'trip', requestedBy: 'x' };
    const saga = fold(ROOMS, note('room/1', 'discarded', 600, by));
    expect([summary(saga), blamedAt(saga, HOUR)]).toEqual(['running: deadline room.undo', []]);
  });

  test('owes no deadline past the pivot', () => {
    const saga = fold(`${PAID} ticket:asked,done payout/0:asked`, note('payout/0', 'waiting'));
    expect([summary(saga), blamedAt(saga, 1000 * HOUR)]).toEqual([
      'running past-the-pivot: resolve payout.done payout/0',
      [],
    ]);
  });

  test('is not stuck on a step that is working through its branches', () => {
    const answer = { ...events('room/0:done')[1]!, id: 'late', time: T + 60_000 };
    const saga = foldSaga(topology, [...events('room/0:asked room/1:asked'), answer], [])!;
    expect([blamedAt(saga, 61_000), blamedAt(saga, 80_000)]).toEqual([[], ['supplier']]);
  });

  test('tells a failing branch from silent ones, and gathers those that are alike', () => {
    const saga = fold('room/0:asked room/1:asked room/2:asked', died('room/1'));
    expect(holdupsOf(saga)).toMatchObject([
      { state: 'dead-letter', owes: 'room.done', asks: ['room/1'] },
      { state: 'silent', owes: 'room.done', asks: ['room/0', 'room/2'] },
    ]);
  });

  test('names the answers owed by a server that never announces itself', () => {
    const alone = (story: string) => foldSaga(topologyOf(members.slice(0, 1)), events(story), [])!;
    expect(alone('room/0:asked,done room/1:asked').waitingOn).toContainEqual(
      expect.objectContaining({ participant: '(unannounced)', event: 'room.done', ask: 'room/1' }),
    );
    expect(blamedAt(alone('room/0:asked,done,undo'), 20_000)).toEqual(['(unannounced)']);
  });

  test('is of its own flow, though another sends the same commands', () => {
    const renamed = JSON.stringify(members).replaceAll(/"(trip|desk|supplier)\b/g, '"z$1');
    const saga = foldSaga(topologyOf([...members, ...JSON.parse(renamed)]), events('room/0:asked'), [])!;
    expect([saga.flow, saga.waitingOn.map(({ participant }) => participant)]).toEqual(['trip', ['supplier']]);
  });

  test('puts every answer that was waited for first, though the clocks disagree', () => {
    const story = events(
      `${PAID} ticket:asked,refused card:undo,undone room/0:undo,undone room/1:undo,undone trip.dropped`,
    );
    const backwards = story.map((event, index) => ({ ...event, time: T - index }));
    const order = foldSaga(topology, backwards, [])!.timeline.map(({ type, ask }) =>
      `${type} ${ask ?? ''}`.trim(),
    );
    for (const room of ['room/0', 'room/1']) {
      const chain = [
        'trip.begun',
        `room.asked ${room}`,
        `room.done ${room}`,
        'card.asked card',
        'card.done card',
        'ticket.asked ticket',
        'ticket.refused ticket',
        'card.undo card',
        'card.undone card',
        `room.undo ${room}`,
        `room.undone ${room}`,
        'trip.dropped',
      ];
      expect(order.filter((each) => chain.includes(each))).toEqual(chain);
    }
  });

  test('keeps open a dead letter whose discard was refused', () => {
    const refused = note('ticket', 'discard-refused', 600, { ...letter('ticket'), requestedBy: 'x' });
    expect(openDeadLetters([died('ticket'), refused])).toMatchObject([{ undiscardable: true }]);
    expect(fold(`${PAID} ticket:asked`, died('ticket'), refused)).toMatchObject({
      status: 'needs-attention',
      problems: [{ ask: 'ticket', undiscardable: true, since: T + 500 }],
    });
  });
});

describe('a choreographed saga with a pivot, seen from the topics', () => {
  const flow = { name: 'trip', version: 1, starts: 'trip.begun', completes: 'booked', cancels: 'dropped' };
  const on = (event: string) => [{ event }];
  const commit = { since: 1, on: on('held'), emits: 'go', refusal: 'unshipped' };
  const handlers: HandlerDeclaration[] = [
    {
      kind: 'origin',
      name: 'trip',
      flow,
      completeOn: on('paid'),
      cancelOn: ['aborted'],
      commit,
      deadlineMs: HOUR,
    },
    {
      kind: 'step',
      name: 'ship',
      flow,
      on: on('go'),
      succeeds: 'shipped',
      refuses: 'unshipped',
      phase: 'pivot',
    },
    { kind: 'step', name: 'pay', flow, on: on('shipped'), succeeds: 'paid', phase: 'after-pivot' },
  ];
  const system = topologyOf([{ name: 'supplier', handlers, publishes: [] }]);

  test.each([
    ['held', 'running: commit go'],
    ['held aborted', 'compensating: cancel dropped'],
    ['held go', 'running at-the-pivot: run shipped'],
    ['held go aborted', 'running at-the-pivot: run shipped'],
    ['held go unshipped', 'running: deadline dropped'],
    ['held go aborted unshipped', 'compensating: cancel dropped'],
    ['held go aborted shipped', 'running past-the-pivot: run paid'],
    ['held go aborted shipped paid', 'running past-the-pivot: complete booked'],
  ])('%s is %s', (story, expected) => {
    expect(summary(foldSaga(system, events(story), [])!)).toBe(expected);
  });

  test('waits for its deadline once the dead letter of its go-ahead has been discarded', () => {
    const discarded = { ...note('trip', 'discarded', 600, letter('trip')), ask: undefined };
    expect(summary(foldSaga(system, events('held'), [discarded])!)).toBe('running: deadline dropped');
  });

  test('may wait past its deadline', () => {
    const saga = foldSaga(system, events('held go'), [{ ...note('ship', 'waiting'), ask: undefined }])!;
    expect([summary(saga), blamedAt(saga, 9 * HOUR)]).toEqual(['running at-the-pivot: resolve shipped', []]);
  });
});
