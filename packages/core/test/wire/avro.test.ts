import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { EventType } from '../../src/declare/event.ts';
import { decode, decodeAny, encode, schemaReference, schemaText } from '../../src/wire/avro.ts';
import { jsonSafe } from '../../src/wire/json-safe.ts';
import { array, enumOf, eventWith, logical, map, optional, outcomeOf, record, varints } from './schemas.ts';

const across = (writer: EventType, reader: EventType, data: unknown) =>
  decode(reader, schemaText(writer), encode(writer, data).body);
const roundTrip = (type: unknown, value: unknown) => {
  const event = eventWith({ value: type });
  return (across(event, event, { value }) as { value: unknown }).value;
};
const bodyOf = (type: unknown, value: unknown) => encode(eventWith({ value: type }), { value }).body;
const read = (type: unknown, body: Buffer) =>
  decode(eventWith({ value: type }), schemaText(eventWith({ value: type })), body);
const money = logical('bytes', 'decimal', { precision: 6, scale: 2 });

test('the registered text keeps defaults and attributes, and the reference follows the text', () => {
  const event = eventWith({ note: optional('string', '', { doc: 'Why.', pii: true }) });
  expect(schemaText(event)).toBe(
    '{"type":"record","name":"Thing","fields":[{"name":"note","type":"string","default":"","doc":"Why.","pii":true}]}',
  );
  expect(schemaReference(structuredClone(event))).toBe(encode(event, {}).schema);
  expect(schemaReference(eventWith({ note: optional('string', '-') }))).not.toBe(schemaReference(event));
});

describe('data that does not fit names its path, and never its value', () => {
  const event = eventWith({
    lines: array(record('Line', { quantity: 'int', cents: optional('long', 0) })),
    gift: optional(['null', record('Gift', { to: 'string' })], null),
    tags: optional(map('string'), {}),
  });
  test.each<[unknown, string]>([
    [undefined, 'data is missing'],
    [Promise.resolve({ lines: [] }), 'data must be an object'],
    [{}, 'data.lines is missing'],
    [
      { lines: [{ quantity: 1 }, { quantity: 1.5 }] },
      'data.lines[1].quantity must be a whole number of 32 bits.',
    ],
    [{ lines: [{ quantity: 2 ** 31 }] }, 'data.lines[0].quantity must be'],
    [{ lines: [{ quantity: 1, cents: 2 ** 53 }] }, 'data.lines[0].cents must be a whole number within'],
    [{ lines: [{ quantity: 1, cents: 'secret' }] }, 'data.lines[0].cents must be'],
    [{ lines: [{ quantity: 1, cent: 5 }] }, 'data.lines[0].cent is not in the schema'],
    [{ lines: [], gift: { to: 1 } }, 'data.gift.to must be a string.'],
    [{ lines: [], gift: 'secret' }, 'data.gift must be null or an object.'],
    [{ lines: [], tags: new Map([['a', 'b']]) }, 'data.tags must be a plain object'],
    [{ lines: [], tags: JSON.parse('{"__proto__":"a"}') }, 'data.tags must not have the key'],
    [{ lines: [], tags: { a: 'x'.repeat(900_000) } }, 'the limit is 900000'],
  ])('%#: $1', (data, message) => {
    expect(() => encode(event, data)).toThrow(message);
    expect(() => encode(event, data)).toThrow(
      expect.objectContaining({ code: 'INVALID_EVENT', message: expect.not.stringContaining('secret') }),
    );
  });
});

describe.each([['long'], [{ type: 'long' }]])('a long written as %j', (long) => {
  test('is exact for every safe integer', () => {
    const examples: [number][] = [[2 ** 53 - 1], [1 - 2 ** 53], [-(2 ** 52) - 1], [-1], [2 ** 32]];
    const property = fc.property(fc.maxSafeInteger(), (value) => {
      expect(bodyOf(long, value)).toEqual(varints(value));
      expect(read(long, varints(value))).toEqual({ value });
    });
    fc.assert(property, { seed: 1, examples });
  });

  test.each([2n ** 53n, -(2n ** 53n), 2n ** 63n - 1n, -(2n ** 63n)])(
    'is unreadable at %s, not rounded',
    (value) => {
      expect(() => read(long, varints(value))).toThrow(`the long ${value} is beyond`);
      expect(jsonSafe(decodeAny(schemaText(eventWith({ value: long })), varints(value)))).toEqual({
        value: String(value),
      });
    },
  );

  test('may be of any size in a field that the reader does not have', () => {
    const writer = schemaText(eventWith({ nanos: long, count: 'int' }));
    expect(decode(eventWith({ count: 'int' }), writer, varints(2n ** 62n, 7))).toEqual({ count: 7 });
  });
});

describe('logical types', () => {
  test.each<[unknown, unknown, Buffer]>([
    [logical('long', 'timestamp-millis'), new Date(-1234), varints(-1234)],
    [logical('long', 'timestamp-micros'), new Date(1234), varints(1_234_000)],
    [logical('long', 'timestamp-micros'), new Date('9999-12-31'), varints(253_402_214_400_000_000n)],
    [logical('long', 'timestamp-nanos'), 2n ** 62n + 1n, varints(2n ** 62n + 1n)],
    [logical('int', 'date'), '1969-12-31', varints(-1)],
    [logical('int', 'time-millis'), 5, varints(5)],
    [money, '1.28', Buffer.from([4, 0x00, 0x80])],
    [money, '-1.28', Buffer.from([2, 0x80])],
    [money, '-0.01', Buffer.from([2, 0xff])],
    [{ ...money, type: 'fixed', name: 'Money', size: 3 }, '-0.02', Buffer.from([0xff, 0xff, 0xfe])],
    [['null', logical('long', 'timestamp-millis')], new Date(5), varints(1, 5)],
  ])('%j holds %s', (type, value, body) => {
    expect(bodyOf(type, value)).toEqual(body);
    expect(read(type, body)).toStrictEqual({ value });
  });

  test.each<[unknown, unknown]>([
    [logical('long', 'timestamp-millis'), new Date(NaN)],
    [logical('long', 'timestamp-millis'), 1234],
    [logical('int', 'date'), '2030-02-30'],
    [logical('string', 'uuid'), 'customer-1'],
    [money, '1.005'],
    [money, '10000.00'],
    [money, 1.5],
  ])('%j refuses %j', (type, value) => {
    expect(() => bodyOf(type, value)).toThrow('data.value must be');
  });

  test('a decimal comes back with all of its scale', () => {
    expect(['7', '7.5', '7.500'].map((value) => roundTrip(money, value))).toEqual(['7.00', '7.50', '7.50']);
    const property = fc.property(fc.integer({ min: -999_999, max: 999_999 }), (cents) => {
      expect(roundTrip(money, (cents / 100).toFixed(2))).toBe((cents / 100).toFixed(2));
    });
    fc.assert(property, { seed: 1 });
  });

  test('a value outside its range is corrupt', () => {
    expect(outcomeOf(() => read(logical('long', 'timestamp-millis'), varints(9e15)))).toBe('corrupt');
    expect(outcomeOf(() => read(money, bodyOf('bytes', Buffer.alloc(800_000, 1))))).toBe('corrupt');
  });

  test('another unit is incompatible, not misread', () => {
    const inDollars = eventWith({ value: { ...money, scale: 0 } });
    expect(() => across(inDollars, eventWith({ value: money }), { value: '5' })).toThrow(
      `field "value" is decimal(6,0) bytes in the writer's schema but decimal(6,2) bytes`,
    );
  });
});

test('a union is bare, however many branches it has', () => {
  const [card, cash] = [record('a.Card', { last4: 'string' }), record('Cash', { cents: 'int' })];
  expect(roundTrip(['null', card], { last4: '4242' })).toStrictEqual({ last4: '4242' });
  for (const value of [null, { last4: '4242' }, { cents: 5 }, 'none', 0]) {
    expect(roundTrip(['null', card, cash, 'string', 'long'], value)).toStrictEqual(value);
  }
});

test('half a surrogate pair goes out as valid UTF-8', () => {
  expect(bodyOf('string', '\ud83d')).toEqual(Buffer.from([6, 0xef, 0xbf, 0xbd]));
});

describe('versions side by side', () => {
  const old = eventWith({ id: 'string', kind: enumOf(['UNKNOWN', 'A'], 'UNKNOWN') });
  const next = eventWith({
    at: optional(logical('long', 'timestamp-millis'), 0),
    id: 'string',
    kind: enumOf(['UNKNOWN', 'B', 'A'], 'UNKNOWN'),
    tags: optional(array('string'), []),
  });

  test('the new reads the old with its defaults', () => {
    expect(across(old, next, { id: 'a', kind: 'A' })).toStrictEqual({
      at: new Date(0),
      id: 'a',
      kind: 'A',
      tags: [],
    });
  });

  test('the old reads the new, and a new symbol as its default', () => {
    expect(across(next, old, { id: 'a', kind: 'B', tags: ['x'] })).toStrictEqual({
      id: 'a',
      kind: 'UNKNOWN',
    });
    expect(across(next, old, { id: 'a', kind: 'A' })).toStrictEqual({ id: 'a', kind: 'A' });
  });

  test('a schema that cannot be resolved, or is not Avro, is the fault of the record', () => {
    expect(outcomeOf(() => across(eventWith({}), old, {}))).toBe('incompatible-schema');
    expect(outcomeOf(() => decode(old, '"string"', varints(0)))).toBe('incompatible-schema');
    expect(outcomeOf(() => decode(old, 'syntax = "proto3";', varints(0)))).toBe('unknown-schema');
  });
});

test('tools get data that JSON can hold', () => {
  expect(jsonSafe({ at: new Date(0), raw: [Buffer.from('hi')], ratio: NaN, note: null })).toEqual({
    at: '1970-01-01T00:00:00.000Z',
    raw: ['aGk='],
    ratio: 'NaN',
    note: null,
  });
});
