import { declarationOf, definitionOf, modelOf } from '@quadrille/core/internal/flows';
import { ownTopics } from '@quadrille/core/internal/wire';
import { expect, test } from 'vitest';
import { tripOf } from '../../../core/test/plans/trip.ts';
import { historyReader } from '../../src/replay/into/history.ts';
import { planSaga } from '../../src/replay/into/plan.ts';
import type { Recorded } from '../../src/topics/recorded.ts';

const desk = declarationOf(definitionOf(tripOf().desk));
const T = 1_700_000_000_000;

/** `card:asked<room/0:done` is an event with its cause, and `failed<card:done` a dead letter. Returns what the origin is given. */
function movesOf(story: string): string[] {
  const entries = ['start', ...story.trim().split(/\s+/)].map((word, offset) => {
    const [id = '', causationId] = word.split('<');
    const [ask = '', end = ''] = id.split(':');
    const common = { id, time: T + offset, flow: 'trip', flowVersion: 1, source: 'desk', record: { offset } };
    if (id === 'start') return { ...common, type: 'trip.begun' };
    if (id !== 'failed') {
      const source = ['asked', 'undo'].includes(end) ? 'desk' : 'supplier';
      const reason = ['refused', 'undo'].includes(end) ? 'No.' : undefined;
      return { ...common, type: `${ask.split('/')[0]}.${end}`, ask, causationId, source, reason };
    }
    const note = {
      id,
      time: new Date(common.time).toISOString(),
      type: 'dead-letter',
      sagaId: 's',
      work: 'advance',
      participant: 'desk',
      handler: 'trip',
      taskId: 't',
      deadLetterId: 'd',
      attempts: 1,
      event: { id: causationId, type: 'any' },
      cause: { kind: 'error', message: 'Boom' },
    };
    return { ...common, type: ownTopics.journal.name, record: { value: Buffer.from(JSON.stringify(note)) } };
  });
  return planSaga('s', historyReader(desk)(entries as Recorded[]), desk.handlers.map(modelOf))
    .filter(({ event }) => event?.id !== 'start')
    .map(({ kind, event }) => (kind === 'handle' ? event.id : kind));
}

const ROOM = 'room/0:asked<start room/0:done';
const BOTH = `${ROOM} card:asked<room/0:done review:asked<room/0:done card:done review:done`;

test.each([
  [
    'answers that the pivot waited for come before its refusal',
    `${BOTH} ticket:asked<review:done ticket:refused card:undo<ticket:refused review:undo<ticket:refused`,
    ['room/0:done', 'card:done', 'review:done', 'ticket:refused'],
  ],
  [
    'answers that a function failed on come before the cancel, the one that it names last',
    `${BOTH} failed<card:done card:undo review:undo`,
    ['room/0:done', 'review:done', 'card:done', 'cancel'],
  ],
  ['an answer that lost to a cancel comes after it', `${ROOM} room/0:undo`, ['cancel', 'room/0:done']],
])('in a replay of a plan, %s', (_, story, moves) => {
  expect(movesOf(story)).toEqual(moves);
});
