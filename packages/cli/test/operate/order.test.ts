import { Readable } from 'node:stream';
import { declarationOf, definitionOf, modelOf, topologyOf } from '@quadrille/core/internal/flows';
import { toHeaders } from '@quadrille/core/internal/wire';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { inCausalOrder } from '../../src/replay/causal-order.ts';
import { differences } from '../../src/replay/into/facts.ts';
import { historyReader, isWhole } from '../../src/replay/into/history.ts';
import { planSaga } from '../../src/replay/into/plan.ts';
import { type Recorded, recorded } from '../../src/topics/recorded.ts';
import { billing, desk } from './bookings.ts';

function stored(
  type: string,
  timestamp: number,
  headers: Record<string, string>,
  value: Buffer | null = null,
) {
  const bytes = Object.fromEntries(Object.entries(headers).map(([name, text]) => [name, Buffer.from(text)]));
  return recorded(
    { topic: type, partition: 0, offset: 0, timestamp, key: Buffer.from('s'), value, headers: bytes },
    type,
  );
}

/** Its id is its name. */
function event(name: string, time: number, causationId?: string, source?: string) {
  return stored(`booking.${name}`, time, toHeaders({ id: name, type: name, time, causationId, source }));
}

function note(type: string, time: number, cause: string, more: object = {}) {
  const about = { participant: 'billing', handler: 'charge', sagaId: 's', event: { id: cause, type: cause } };
  const body = { id: type, type, time: new Date(time).toISOString(), ...about, ...more };
  return stored('quadrille.journal', time, {}, Buffer.from(JSON.stringify(body)));
}

async function ordered(events: Recorded[], lookAhead?: number) {
  const ids = [];
  for await (const { id } of inCausalOrder(Readable.from(events), topologyOf([]), lookAhead)) ids.push(id);
  return ids;
}

describe('causal order', () => {
  test('a chain comes out in order however it arrives', async () => {
    const chain = Array.from({ length: 8 }, (_, n) => event(`e${n}`, 1, `e${n - 1}`));
    await fc.assert(
      fc.asyncProperty(fc.shuffledSubarray(chain, { minLength: 8 }), async (events) => {
        expect(await ordered(events)).toEqual(chain.map(({ id }) => id));
      }),
      { seed: 1 },
    );
  });

  test('unrelated events keep their order, and a claimed cycle loses none', async () => {
    const events = [event('a', 1), event('b', 2, 'c'), event('c', 3, 'b'), event('d', 4, 'd'), event('e', 5)];
    expect(await ordered(events, 2)).toEqual(['a', 'c', 'b', 'd', 'e']);
  });
});

describe('races are replayed as they were settled', () => {
  function movesOf(participant: { name: string }, ...entries: Recorded[]) {
    const declaration = declarationOf(definitionOf(participant));
    const history = historyReader(declaration)(entries);
    if (!declaration.handlers.map(modelOf).every((handler) => isWhole(history, handler))) return 'not whole';
    return planSaga('s', history, declaration.handlers.map(modelOf)).map((move) =>
      `${move.kind} ${move.event?.id ?? ''}`.trim(),
    );
  }
  const [requested, dropped] = [
    event('requested', 10, undefined, 'desk'),
    event('dropped', 20, undefined, 'desk'),
  ];

  test('an undo that was handled first still blocks its step', () => {
    expect(movesOf(billing, requested, dropped, note('empty-undo', 30, 'dropped'))).toEqual([
      'handle dropped',
      'handle requested',
    ]);
  });

  test('a trigger that kept failing until the undo came is tried', () => {
    const failure = note('dead-letter', 15, 'requested', {
      taskId: 't',
      work: 'run',
      deadLetterId: 'd',
      attempts: 1,
      cause: { kind: 'k', message: 'm' },
    });
    expect(movesOf(billing, requested, failure, dropped, note('empty-undo', 30, 'dropped'))).toEqual([
      'handle requested',
      'handle dropped',
    ]);
  });

  test('of two undo events, the one that won goes first', () => {
    const later = [
      event('charged', 25, 'requested', 'billing'),
      event('unseated', 30, 'charged'),
      event('refunded', 40, 'unseated', 'billing'),
    ];
    expect(movesOf(billing, requested, dropped, ...later)).toEqual([
      'handle requested',
      'verdict charged',
      'handle unseated',
      'handle dropped',
    ]);
  });

  test('a call that was never made is abandoned once its undo is in', () => {
    const notes = [note('calling', 15, 'requested'), note('abandoned', 30, 'requested')];
    expect(movesOf(billing, requested, dropped, ...notes)).toEqual([
      'handle requested',
      'handle dropped',
      'abandon',
    ]);
  });

  test('a deadline that beat the last step still does', () => {
    expect(movesOf(desk, requested, event('seated', 15), dropped)).toEqual([
      'begin requested',
      'cancel dropped',
      'handle seated',
    ]);
  });

  test('a saga whose beginning is cut off is left out', () => {
    expect(movesOf(billing, event('charged', 25, 'requested', 'billing'))).toBe('not whole');
    expect(movesOf(desk, event('seated', 15))).toBe('not whole');
  });
});

test('an ignored field is no difference, within arrays too, and its neighbours still are', () => {
  const fact = (at: number, sku: string) =>
    ({ kind: 'event', type: 't', data: { lines: [{ at, sku }] } }) as const;
  expect(differences([fact(1, 'a')], [fact(2, 'a')], ['lines.at'])).toEqual({ recorded: [], replayed: [] });
  expect(differences([fact(1, 'a')], [fact(2, 'b')], ['lines.at']).replayed).toEqual([fact(2, 'b')]);
});
