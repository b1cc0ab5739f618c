import { expect, test } from 'vitest';
import { check } from '../../src/check/check.ts';
import type { Move } from '../../src/check/finding.ts';
import { BROKEN_FLOWS } from './broken-flows.ts';
import { declare } from './sketch.ts';

const brief = (move: Move) =>
  [
    move.participant,
    'event' in move ? move.event : move.kind,
    'action' in move ? move.action : move.emits,
  ].join(' ');

const SEAT_COMPLETES = ['seat started succeed', 'desk seat.done complete'];

const EXPECTED: Record<keyof typeof BROKEN_FLOWS, Record<string, string[] | undefined>> = {
  'undone by a refusal that completion does not wait for': {
    'completed-but-refused meal/work': [...SEAT_COMPLETES, 'meal started refuse'],
    'completed-but-undone seat/work': [...SEAT_COMPLETES, 'meal started refuse', 'seat meal.failed undo'],
  },
  'undone by a success': {
    'completed-but-undone seat/work': [
      'seat started succeed',
      'pay seat.done succeed',
      'desk pay.done complete',
      'seat pay.done undo',
    ],
  },
  'blocked by the success of a parallel step': {
    'completed-but-undone standby/work': [
      ...SEAT_COMPLETES,
      'standby started succeed',
      'standby seat.done undo',
    ],
    'completed-but-blocked standby/work': [...SEAT_COMPLETES, 'standby seat.done block'],
  },
  'a refusal after the step that completes': {
    'completed-but-refused pay/work': [...SEAT_COMPLETES, 'pay seat.done refuse'],
  },
  'a fallback for a refusal': {
    'completed-but-refused card/work': [
      'card started refuse',
      'invoice card.failed succeed',
      'desk paid complete',
    ],
  },
  'no undo before a refusal': {
    'no-undo-before-refusal ticket/work': [
      'ticket started succeed',
      'pay ticket.done refuse',
      'desk pay.failed cancel',
    ],
  },
  'no undo beside a refusal': {
    'no-undo-before-refusal ticket/work': [
      'ticket started succeed',
      'pay started refuse',
      'desk pay.failed cancel',
    ],
  },
  'undone by an event from outside': {
    'completed-but-undone seat/work': [...SEAT_COMPLETES, 'desk publish withdrawn', 'seat withdrawn undo'],
  },
  'undone through a reaction': {
    'completed-but-undone seat/work': [...SEAT_COMPLETES, 'fraud seat.done suspected', 'seat suspected undo'],
  },
  'a step that completes the saga itself': {
    'forged-event completed': undefined,
    'cancelled-but-confirmed pay/work': [
      'seat started succeed',
      'pay seat.done succeed',
      'pay completed confirm',
      'desk deadline cancel',
    ],
    'cancelled-but-confirmed seat/work': [
      'seat started succeed',
      'pay seat.done succeed',
      'seat completed confirm',
      'desk deadline cancel',
    ],
  },
  'a step that listens for another ending': {
    'flow-mismatch seat/work': undefined,
    'never-undone seat/work': ['seat started succeed', 'desk deadline cancel'],
  },
  'an older saga that does not wait for a refusal': {
    'completed-but-refused visa/work': [...SEAT_COMPLETES, 'visa started refuse'],
  },
  'a refusal that nobody hears': {
    'refusal-ends-by-deadline pay/work': ['seat started succeed', 'pay seat.done refuse'],
  },
  'an undo chain that stops short': {
    'refusal-ends-by-deadline pay/work': [
      'seat started succeed',
      'pay seat.done refuse',
      'seat pay.failed undo',
    ],
  },
  'an undo chain through a step that may not have run': {
    'refusal-ends-by-deadline hotel/work': ['hotel started refuse', 'flight hotel.failed block'],
  },
  'a new step that older sagas wait for': {
    'never-completes desk/trip': ['seat started succeed', 'desk seat.done remember'],
  },
  'a step from now that the ending waits for': { 'never-completes desk/trip': ['seat started succeed'] },
  'a retired step that the ending waits for': { 'never-completes desk/trip': ['seat started succeed'] },
  'an event that nothing emits': {
    'never-emitted seat.held': undefined,
    'never-completes desk/trip': ['seat started succeed'],
  },
  'steps that wait for each other': {
    'cycle pay/work': undefined,
    'never-completes desk/trip': ['seat started remember'],
  },
};

test.each(Object.entries(EXPECTED))('rejects %s', (name, expected) => {
  const { ok, flows, findings } = check(declare(BROKEN_FLOWS[name as keyof typeof EXPECTED]));
  const traces = findings.map(({ rule, subject, trace }) => [`${rule} ${subject}`, trace?.moves.map(brief)]);
  expect(Object.fromEntries(traces)).toStrictEqual(expected);
  expect({ ok, proved: flows[0]?.proved }).toEqual({ ok: false, proved: false });
});

test.each([
  ['a new step that older sagas wait for', { flowVersion: 1, absent: [] }, 'wrap it in since()'],
  ['a new step that older sagas wait for', { flowVersion: 1 }, 'that one is missing: declare it again'],
  [
    'a step from now that the ending waits for',
    { absent: [{ participant: 'visa', handler: 'work' }] },
    'needs "since"',
  ],
  ['a retired step that the ending waits for', { beforeRetirement: false }, 'a retired step: fax/work'],
  ['undone by a success', { shortest: true }, 'Take pay.done out of its undo.on'],
  ['a refusal that nobody hears', { flowVersion: 1 }, 'Add pay.failed to cancel.on of desk/trip'],
] as const)('says which sagas %s harms, and how to mend it', (name, trace, remedy) => {
  expect(check(declare(BROKEN_FLOWS[name])).findings).toMatchObject([
    { trace, remedy: expect.stringContaining(remedy) },
  ]);
});
