import { definitionOf } from '@quadrille/core/internal/flows';
import { expect, test } from 'vitest';
import { Advice } from '../../src/replay/into/advice.ts';
import { describeNote } from '../../src/topics/lines.ts';
import { billing, desk } from './bookings.ts';

test.each([
  [0, 'unavailable', 'an outage, which uses no attempt'],
  [2, 'unavailable', 'an outage, which uses no attempt'],
  [2, 'handler-error', 'attempt 2'],
])('a failure after %i attempts, of the kind %s, is %s', (attempt, kind, words) => {
  const note = { type: 'retry', work: 'run', attempt, cause: { kind, message: 'No.' } };
  expect(describeNote(note as never)).toBe(`run failed (${words}): No.`);
});

const NO_DEPS = "Cannot read properties of undefined (reading 'bank')";

test.each([
  ['handlers that miss their deps', billing, {}, NO_DEPS, ['--setup', '--seed']],
  ['handlers that have them', billing, { setup: 'a.ts' }, NO_DEPS, ['--seed']],
  ['handlers that miss a row', billing, {}, 'No such account.', ['--seed']],
  ['an origin', desk, { seed: 'a.sql' }, 'No such order.', ['--setup']],
  ['an origin on a copy', desk, { copy: 'postgres://' }, 'No such order.', []],
])('a replay into %s is advised of what it lacks', (_, who, options, message, flags) => {
  const advice = new Advice(definitionOf(who), options);
  advice.consider([{ kind: 'failure', handler: 'charge', work: 'run', message }]);
  expect(advice.lines().map((line) => /--\w+/.exec(line)?.[0])).toEqual(flags);
});
