import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decode, decodeAny, encode, schemaText } from '../../src/wire/avro.ts';
import { MAX_BODY_BYTES, MAX_DEPTH, MAX_VALUES } from '../../src/wire/avro/limits.ts';
import { array, enumOf, eventWith, map, outcomeOf, record, varints } from './schemas.ts';

const outcome = (type: unknown, body: Buffer) =>
  outcomeOf(() => decodeAny(schemaText(eventWith({ value: type })), body));

test.each<[string, unknown, Buffer, string]>([
  ['a huge count', array('string'), varints(2 ** 27 - 1), 'too-large'],
  ['a huge count of map entries', map('int'), varints(2 ** 40), 'too-large'],
  ['a huge negative count', array('int'), varints(-(2 ** 40), 0), 'too-large'],
  ['a count past the end', array('string'), varints(1000, 0), 'corrupt'],
  ['a huge count of nulls', array('null'), varints(2 ** 31, 0), 'too-large'],
  ['a huge count of empty records', array(record('Empty', {})), varints(2 ** 31, 0), 'too-large'],
  [
    'counts that are huge only together',
    array(array('null')),
    varints(2, 200_000, 0, 200_000, 0, 0),
    'too-large',
  ],
  ['as many values as allowed', array('null'), varints(MAX_VALUES - 1, 0), 'read'],
  ['one value more', array('null'), varints(MAX_VALUES, 0), 'too-large'],
  ['blocks with their sizes', array('int'), varints(-2, 2, 7, 8, 1, 9, 0), 'read'],
  ['a block with a false size', array('int'), varints(-2, -2, 7, 8, 0), 'corrupt'],
  ['a huge length', 'bytes', varints(2 ** 40), 'corrupt'],
  ['a negative length', 'string', varints(-1), 'corrupt'],
  ['an int of 33 bits', 'int', varints(2 ** 31), 'corrupt'],
  ['a number that never ends', 'long', Buffer.alloc(100, 0x80), 'corrupt'],
  ['a boolean of 2', 'boolean', Buffer.from([2]), 'corrupt'],
  ['no such branch', ['null', 'int'], varints(2), 'corrupt'],
  ['no such symbol', enumOf(['A']), varints(-1), 'corrupt'],
  [
    'the key __proto__',
    map('int'),
    Buffer.concat([varints(1, 9), Buffer.from('__proto__'), varints(1, 0)]),
    'corrupt',
  ],
  ['a record that holds itself', 'Thing', Buffer.alloc(0), 'too-large'],
])('%s', (_, type, body, expected) => {
  expect(outcome(type, body)).toBe(expected);
});

test('a field that the reader skips is guarded too', () => {
  const writer = schemaText(eventWith({ skipped: array('null'), id: 'int' }));
  expect(outcomeOf(() => decode(eventWith({ id: 'int' }), writer, varints(2 ** 50, 0, 1)))).toBe('too-large');
});

test('a schema that doubles at every level cannot make much of no bytes', () => {
  let type = record('Level0', {});
  for (let level = 1; level < 40; level++) type = record(`Level${level}`, { left: type, right: type.name });
  expect(outcome(type, Buffer.alloc(0))).toBe('too-large');
});

test('size has one limit for writing and reading', () => {
  const event = eventWith({ value: 'bytes' });
  const bodyOf = (size: number) => Buffer.concat([varints(size - 3), Buffer.alloc(size - 3)]);
  expect(encode(event, { value: Buffer.alloc(MAX_BODY_BYTES - 3) }).body.length).toBe(MAX_BODY_BYTES);
  expect(() => encode(event, { value: Buffer.alloc(MAX_BODY_BYTES - 2) })).toThrow('the limit is');
  expect(outcome('bytes', bodyOf(MAX_BODY_BYTES))).toBe('read');
  expect(outcome('bytes', bodyOf(MAX_BODY_BYTES + 1))).toBe('too-large');
});

test('nesting has one limit for writing and reading', () => {
  const event = eventWith({ value: ['null', 'Thing'] });
  const chain = (levels: number): unknown => (levels === 0 ? null : { value: chain(levels - 1) });
  const bodyOf = (levels: number) => Buffer.concat([Buffer.alloc(levels - 1, 2), varints(0)]);
  expect(encode(event, chain(MAX_DEPTH)).body).toEqual(bodyOf(MAX_DEPTH));
  expect(decodeAny(schemaText(event), bodyOf(MAX_DEPTH))).toEqual(chain(MAX_DEPTH));
  expect(() => encode(event, chain(MAX_DEPTH + 1))).toThrow('nested more than');
  for (const levels of [MAX_DEPTH + 1, 500_000])
    expect(outcome(['null', 'Thing'], bodyOf(levels))).toBe('too-large');

  const loop: { value?: unknown } = {};
  loop.value = loop;
  expect(() => encode(event, loop)).toThrow('nested more than');
});

const plain = { noNullPrototype: true };
const everything = eventWith({
  id: 'string',
  lines: array(record('Line', { cents: 'long', gift: 'boolean', marks: array('null') })),
  notes: map(['null', 'int', 'bytes']),
  kind: enumOf(['A', 'B'], 'A'),
  ratio: 'double',
});
const text = schemaText(everything);
const bytes = fc.uint8Array().map((each) => Buffer.from(each));
const data = fc.record(
  {
    id: fc.string({ unit: 'binary' }),
    lines: fc.array(
      fc.record(
        { cents: fc.maxSafeInteger(), gift: fc.boolean(), marks: fc.array(fc.constant(null)) },
        plain,
      ),
    ),
    notes: fc.dictionary(
      fc.stringMatching(/^[a-z]*$/),
      fc.oneof(fc.constant(null), fc.integer(), bytes),
      plain,
    ),
    kind: fc.constantFrom('A', 'B'),
    ratio: fc.double(),
  },
  plain,
);

test('whatever is written is read back, and is corrupt once cut short or added to', () => {
  const property = fc.property(data, fc.nat(), fc.uint8Array({ minLength: 1 }), (value, cut, extra) => {
    const { body } = encode(everything, value);
    expect(decode(everything, text, body)).toEqual(value);
    expect(outcomeOf(() => decode(everything, text, body.subarray(0, cut % body.length)))).toBe('corrupt');
    expect(outcomeOf(() => decode(everything, text, Buffer.concat([body, extra])))).toBe('corrupt');
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('a damaged body is either unreadable or valid data, with or without a resolver', () => {
  const outcomes = new Set<string>();
  const readers = [everything, eventWith({ ratio: 'double' })];
  const property = fc.property(
    data,
    fc.nat(),
    fc.uint8Array({ minLength: 1, maxLength: 6 }),
    (value, at, damage) => {
      const { body } = encode(everything, value);
      Buffer.from(damage).copy(body, at % body.length);
      for (const reader of readers) outcomes.add(outcomeOf(() => encode(reader, decode(reader, text, body))));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 1500 });
  expect([...outcomes].sort()).toEqual(['corrupt', 'read', 'too-large']);
});
