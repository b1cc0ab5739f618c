import { expect, test } from 'vitest';
import { definitionOf } from '../../src/declare/definition.ts';
import { event, flow, participant } from '../../src/index.ts';
import { incompatibilities } from '../../src/provision/evolution.ts';
import { type PlanOptions, planProvisioning } from '../../src/provision/plan.ts';
import { array, enumOf, logical, optional, record } from '../wire/schemas.ts';

const named = (name: string) => event<object>(name, record('Thing', {}));
const trip = flow('trip', {
  version: 1,
  starts: named('begun'),
  completes: named('ended'),
  cancels: named('dropped'),
});
const hotel = participant('hotel', { publishes: [named('audited')] });
hotel.step(trip, 'book', { on: trip.starts, succeeds: named('booked'), run: ({ succeed }) => succeed({}) });
const plan = (options: PlanOptions) => planProvisioning([definitionOf(hotel)], options);

test('a participant may read what it consumes, and write what it emits', () => {
  const { acls, subjects } = plan({ topicFor: (name) => `x.${name}`, groupPrefix: 'x.' });
  expect(acls).toEqual([
    {
      participant: 'hotel',
      consumerGroup: 'x.hotel',
      read: ['x.begun', 'x.dropped', 'x.ended', 'x.quadrille.commands'],
      write: ['x.audited', 'x.booked', 'x.quadrille.declarations', 'x.quadrille.journal'],
    },
  ]);
  expect(subjects.map(({ subject }) => subject)).toEqual(
    ['audited', 'begun', 'booked', 'dropped', 'ended'].map((name) => `x.${name}-value`),
  );
});

test.each<[PlanOptions, string]>([
  [{ partitions: 0 }, '"partitions" is 0'],
  [{ replicationFactor: 1.5 }, '"replicationFactor" is 1.5'],
  [{ retention: '0d' }, 'The retention is "0d"'],
  [{ topicFor: () => 'events' }, 'would share the topic "events"'],
  [{ topicFor: (name) => `my ${name}` }, 'would be "my audited"'],
])('%j is refused', (options, message) => {
  expect(() => plan(options)).toThrow(message);
});

type Fields = Record<string, unknown>;
const judge = (old: Fields, next: Fields) =>
  incompatibilities(JSON.stringify(record('Thing', next)), [
    { label: 'version 1', schema: JSON.stringify(record('Thing', old)) },
  ]);
const lines = (fields: Fields) => ({ lines: array(record('Line', fields)) });

test.each<[string, Fields, Fields]>([
  ['adding a field with a default', {}, { a: optional('int', 0) }],
  ['removing a field with a default', { a: optional(['null', 'int'], null) }, {}],
  ['reordering fields', { a: 'int', b: 'string' }, { b: 'string', a: 'int' }],
  ['adding a symbol to an enum with a default', { a: enumOf(['A'], 'A') }, { a: enumOf(['A', 'B'], 'A') }],
  ['changing a recursive record', { a: ['null', 'Thing'] }, { a: ['null', 'Thing'], b: optional('int', 0) }],
])('%s is compatible', (_, old, next) => {
  expect(judge(old, next)).toEqual([]);
});

test.each<[string, Fields, Fields, RegExp]>([
  [
    'adding a required field',
    lines({}),
    lines({ sku: 'string' }),
    /"lines\[\]\.sku" has no default.*Give it a default/,
  ],
  ['removing a required field', { a: 'int' }, {}, /"a" has no default in version 1.*Put it back/],
  [
    'widening a number',
    { a: 'int' },
    { a: 'long' },
    /"a" is long in the new schema but int in version 1.*add a new field/,
  ],
  ['allowing null', { a: 'int' }, { a: ['null', 'int'] }, /"a" can be null in the new schema/],
  [
    'adding a symbol and a default at once',
    { a: enumOf(['A']) },
    { a: enumOf(['A', 'B'], 'A') },
    /"a" can be B.*Take the symbol out/,
  ],
  ['renaming a record', { a: record('A', {}) }, { a: record('B', {}) }, /"a" is A in version 1.*old name/],
  [
    'changing a unit',
    { a: logical('long', 'timestamp-millis') },
    { a: logical('long', 'timestamp-micros') },
    /"a" is timestamp-millis long in version 1/,
  ],
  [
    'gaining a logical type',
    { a: 'long' },
    { a: logical('long', 'timestamp-millis') },
    /Keep its logical type/,
  ],
  ['losing a logical type', { a: logical('int', 'date') }, { a: 'int' }, /Keep its logical type/],
  [
    'making text a decimal',
    { a: 'string' },
    { a: logical('bytes', 'decimal', { precision: 9, scale: 2 }) },
    /"a" is string in version 1 but decimal/,
  ],
])('%s is refused, with its field and remedy', (_, old, next, message) => {
  expect(judge(old, next)).toEqual([expect.stringMatching(message)]);
});

test('a logical type that a subject has already gained does not stop its next version', () => {
  const at = logical('long', 'timestamp-millis');
  const [first, second, third] = [{ at: 'long' }, { at }, { at, b: optional('int', 0) }].map((fields) =>
    JSON.stringify(record('Thing', fields)),
  );
  expect(
    incompatibilities(
      third,
      [first, second].map((schema) => ({ label: 'a version', schema })),
    ),
  ).toEqual([]);
});
