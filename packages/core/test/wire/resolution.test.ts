import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { event, type EventType } from '../../src/declare/event.ts';
import { outsideEvent } from '../../src/declare/outside-event.ts';
import { decode, encode, schemaText } from '../../src/wire/avro.ts';
import { array, enumOf, eventWith, logical, map, optional, outcomeOf, record, varints } from './schemas.ts';

const read = (writer: unknown, reader: unknown, body: Buffer) =>
  (
    decode(eventWith({ value: reader }), JSON.stringify(record('Thing', { value: writer })), body) as {
      value: unknown;
    }
  ).value;
const connect = (type: string, name: string, parameters?: object) => ({
  type,
  'connect.name': name,
  'connect.parameters': parameters,
});
const [millis, money] = [
  logical('long', 'timestamp-millis'),
  logical('bytes', 'decimal', { precision: 64, scale: 2 }),
];
const DECIMAL = 'org.apache.kafka.connect.data.Decimal';

describe("a writer's unit", () => {
  test.each<[unknown, unknown]>([
    ['string', money],
    ['bytes', money],
    [money, 'string'],
    ['int', millis],
    [logical('int', 'date'), millis],
    [connect('int', 'io.debezium.time.Date'), millis],
    [connect('long', 'io.debezium.time.MicroTimestamp'), millis],
    [connect('long', 'io.debezium.time.MicroTimestamp'), connect('long', 'io.debezium.time.Timestamp')],
    [connect('bytes', DECIMAL, { scale: '4' }), money],
  ])('of %j is refused by %j', (writer, reader) => {
    expect(outcomeOf(() => read(writer, reader, varints(0)))).toBe('incompatible-schema');
  });

  test.each<[unknown, unknown, Buffer, unknown]>([
    [connect('long', 'io.debezium.time.Timestamp'), millis, varints(5), new Date(5)],
    [connect('bytes', DECIMAL, { scale: '2' }), money, Buffer.from([2, 125]), '1.25'],
    ['long', millis, varints(5), new Date(5)],
    [millis, 'long', varints(5), 5],
  ])('of %j is read by %j', (writer, reader, body, value) => {
    expect(read(writer, reader, body)).toEqual(value);
  });
});

test("a logical type beside the writer's type still gives its unit", () => {
  const stray = (logicalType: string) =>
    JSON.stringify(record('Thing', { at: optional('long', 0, { logicalType }) }));
  const ours = eventWith({ at: millis });
  expect(decode(ours, stray('timestamp-millis'), varints(5))).toEqual({ at: new Date(5) });
  expect(() => decode(ours, stray('timestamp-micros'), varints(5))).toThrow('is timestamp-micros long');
});

test('an outside event never gives a unit to a plain number', () => {
  const outside = (at: unknown) =>
    outsideEvent('a', { data: eventWith({ at }), keyBy: () => '' }).outside.data as EventType;
  const written = (at: unknown) => schemaText(eventWith({ at }));
  expect(outcomeOf(() => decode(outside(millis), written('long'), varints(5)))).toBe('incompatible-schema');
  expect(decode(outside('long'), written(millis), varints(5))).toEqual({ at: 5 });
});

describe("Avro's rules", () => {
  const ours = eventWith({ n: 'int' });

  test('match a record by its name without the namespace', () => {
    expect(decode(ours, JSON.stringify(record('moved.Thing', { n: 'int' })), varints(7))).toEqual({ n: 7 });
  });

  test('go by the full name where a schema has two records of one name', () => {
    const [credit, debit] = ['credit', 'debit'].map((side) => record(`${side}.Move`, { n: 'int' }));
    expect(read([credit, debit], ['null', credit], varints(0, 5))).toEqual({ n: 5 });
    expect(() => read([credit, debit], ['null', credit], varints(1, 5))).toThrow('can be debit.Move');
    expect(() => read([credit, debit], credit, varints(1, 5))).toThrow('can be debit.Move');
  });

  test('take our own record out of a union of several, and name any other as such', () => {
    const other = record('Other', { n: 'int' });
    expect(decode(ours, JSON.stringify([other, ours.schema]), varints(1, 7))).toEqual({ n: 7 });
    expect(outcomeOf(() => decode(ours, JSON.stringify([other, ours.schema]), varints(0, 7)))).toBe(
      'other-type',
    );
    expect(outcomeOf(() => decode(ours, JSON.stringify(other), varints(7)))).toBe('other-type');
  });

  test('refuse only the value that has a branch or a symbol that the reader lacks', () => {
    expect(read(['null', 'int'], 'long', varints(1, 7))).toBe(7);
    expect(() => read(['null', 'int'], 'long', varints(0))).toThrow('field "value" can be null');
    expect(read(enumOf(['A', 'B']), enumOf(['A']), varints(0))).toBe('A');
    expect(() => read(enumOf(['A', 'B']), enumOf(['A']), varints(1))).toThrow('field "value" can be B');
  });

  test('are not troubled by odd names and defaults in the fields that we skip', () => {
    const writer = record('my-db.Thing', {
      'first name': optional(['string', 'null'], null),
      kind: optional(enumOf(['not valid', '1']), 'gone'),
      n: optional('int', 'none'),
    });
    expect(decode(ours, JSON.stringify(writer), varints(1, 1, 7))).toEqual({ n: 7 });
  });

  test('fill in a default of any branch, and a record default from its own fields', () => {
    const look = record('Look', { shade: optional(['string', 'null'], 'plain') });
    const next = eventWith({ note: optional(['string', 'null'], null), look: optional(look, {}) });
    const data = { note: null, look: { shade: 'plain' } };
    expect(decode(next, schemaText(eventWith({})), varints())).toEqual(data);
    expect(encode(next, {}).body).toEqual(encode(next, data).body);
  });
});

describe('branches that look alike', () => {
  const moves = [record('a.Inflow', { cents: 'long' }), record('a.Outflow', { cents: 'long' })];
  const both = (type: unknown) => {
    const entry = eventWith({ value: type });
    return {
      read: (body: Buffer) => decode(entry, schemaText(entry), body),
      write: (data: unknown) => encode(entry, data).body,
    };
  };
  const one = Buffer.from(new Float64Array([1]).buffer);

  test.each<[unknown, Buffer, object]>([
    [moves, varints(0, 5), { value: { $type: 'a.Inflow', cents: 5 } }],
    [moves, varints(1, 5), { value: { $type: 'a.Outflow', cents: 5 } }],
    [[moves[0], map('long')], varints(1, 0), { value: {}, $types: { value: 'map' } }],
    [['int', 'double'], Buffer.concat([varints(1), one]), { value: 1, $types: { value: 'double' } }],
    [[enumOf(['A']), 'string'], Buffer.from('\x02\x02A'), { value: 'A', $types: { value: 'string' } }],
    [
      array(['null', 'int', 'long']),
      varints(2, 0, 2, 7, 0),
      { value: [null, 7], $types: { value: [null, 'long'] } },
    ],
  ])('%j are told apart, and written as they were read', (type, body, data) => {
    expect(both(type).read(body)).toStrictEqual(data);
    expect(both(type).write(data)).toEqual(body);
  });

  test('are chosen by the first that fits, when the data names none', () => {
    const warn = vi.spyOn(process, 'emitWarning').mockReturnValue();
    onTestFinished(() => warn.mockRestore());
    const { write } = both(moves);
    write({ value: { $type: 'a.Inflow', cents: 5 } });
    both([moves[0], record('a.Note', { cents: 'string' })]).write({ value: { cents: 5 } });
    expect(warn).not.toHaveBeenCalled();
    for (const cents of [5, 6]) expect(write({ value: { cents } })).toEqual(varints(0, cents));
    expect(warn).toHaveBeenCalledExactlyOnceWith(
      expect.stringContaining('fits both a.Inflow and a.Outflow'),
      expect.anything(),
    );
    expect(both(['float', 'long']).write({ value: 123_456_789 })).toEqual(varints(1, 123_456_789));
    expect(both(['float', 'long']).write({ value: 0.1 })).toHaveLength(5);
    expect(both(['float', 'double']).write({ value: 0.1 })).toHaveLength(9);
    expect(both(['int', 'double']).write({ value: 1.5, $types: { value: 'int' } })).toHaveLength(9);
  });

  test('refuse a name that is none of theirs, which a field of one type ignores', () => {
    const data = { value: { $type: 'a.Refund', cents: 5 } };
    expect(() => both(moves).write(data)).toThrow('data.value.$type must be one of a.Inflow, a.Outflow');
    expect(both(moves[0]).write(data)).toEqual(varints(5));
  });
});

test('a long is a bigint on request, in all fields or in those named', () => {
  const schema = record('a.Thing', { id: ['null', 'long'], cents: 'long' });
  const body = varints(1, 2n ** 63n - 1n, 5);
  for (const [bigint, cents] of [
    [true, 5n],
    [['Thing.id'], 5],
    [['a.Thing.id'], 5],
  ] as const) {
    const wide = event('wide', schema, { bigint });
    expect(decode(wide, schemaText(wide), body)).toEqual({ id: 2n ** 63n - 1n, cents });
    expect(encode(wide, { id: 2n ** 63n - 1n, cents }).body).toEqual(body);
    expect(() => encode(wide, { id: 2n ** 63n, cents })).toThrow(
      'data.id must be null or a bigint of 64 bits',
    );
  }
});
