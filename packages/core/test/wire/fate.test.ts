import { expect, test } from 'vitest';
import { type Fate, fateAfter, outcomesOf } from '../../src/wire/fate.ts';
import type { Note } from '../../src/wire/journal.ts';

const cause = { kind: 'handler-error', message: 'No' };
const about = { participant: 'till', handler: 'charge', sagaId: 's', event: { id: 'e', type: 'asked' } };
const at = (second: number) => new Date(second * 1000).toISOString();
const note = (type: string, second: number, more: object = {}) =>
  ({ ...about, id: `${type}-${second}`, type, time: at(second), taskId: 't', work: 'run', ...more }) as Note;
const died = (id: string, second: number, more: object = {}) =>
  note('dead-letter', second, { deadLetterId: id, cause, ...more });
const answer = (type: string, requestedBy: string, deadLetterId = 'first') =>
  note(type, 20, { deadLetterId, requestedBy });

const letter = died('first', 10) as Extract<Note, { type: 'dead-letter' }>;
const redriven = answer('redriven', 'a');
const retry = note('retry', 21, { cause });
const [recovered, overtaken] = [note('recovered', 30), note('overtaken', 30)];
const blocked: Note = { ...about, id: 'blocked', type: 'blocked', time: at(30) };
const redrive = (requestedBy: string) => ({ type: 'redrive', requestedBy }) as const;
const discard = (requestedBy: string) => ({ type: 'discard', requestedBy }) as const;

const fateOf = (notes: Note[]) => notes.reduce((fate: Fate, each) => fateAfter(letter, fate, each), {});

test.each<[string, Note[], string]>([
  ['nothing', [], 'queued'],
  ['its confirmation', [redriven], 'running'],
  ['success', [redriven, recovered], 'mended'],
  ['a failure', [redriven, retry], 'retrying'],
  ['a failure and then success', [redriven, retry, recovered], 'mended'],
  [
    'a new dead letter',
    [redriven, died('second', 22), answer('redriven', 'a', 'second'), recovered],
    'failed-again',
  ],
  ['a failure and then an undo', [redriven, retry, overtaken], 'failed-again'],
  ['an undo', [overtaken], 'too-late'],
  ['an undo before it ran', [redriven, overtaken], 'too-late'],
  ['a trigger that was skipped', [redriven, blocked, recovered], 'too-late'],
  ['a verdict from outside', [recovered], 'superseded'],
  ["another person's redrive", [answer('redriven', 'b'), recovered], 'superseded'],
  ["the same person's discard", [answer('discarded', 'a')], 'superseded'],
  ['a refused discard', [answer('discard-refused', 'a')], 'queued'],
  ['old failures sent again', [redriven, note('retry', 5, { cause }), died('older', 6), letter], 'running'],
  ["another task's success", [redriven, note('recovered', 30, { taskId: 'other' })], 'running'],
  ["the death of a reaction's call", [redriven, died('call', 22, { work: 'call' })], 'running'],
])('a redrive that is followed by %s', (_, notes, outcome) => {
  expect(outcomesOf(fateOf(notes), [redrive('a')])).toEqual([outcome]);
  expect(fateOf([...notes, ...notes])).toEqual(fateOf(notes));
});

test('of like commands, only the first is taken to have been carried out', () => {
  const fate = fateOf([answer('discard-refused', 'a'), redriven, recovered]);
  expect(outcomesOf(fate, [discard('a'), redrive('a'), redrive('a'), discard('a')])).toEqual([
    'refused',
    'mended',
    'superseded',
    'superseded',
  ]);
});
