import fc from 'fast-check';
import { expect, test } from 'vitest';
import { frame, unframe } from '../../src/wire/framing.ts';
import { outcomeOf } from './schemas.ts';

const bytes = fc.uint8Array().map((each) => Buffer.from(each));

test('a frame is a zero, the id in big-endian order, and the body', () => {
  expect(frame(0x01020304, Buffer.from([9])).toString('hex')).toBe('000102030409');
});

test('any id and body come back', () => {
  const property = fc.property(fc.nat(), bytes, (id, body) => {
    expect(unframe(frame(id, body))).toEqual({ id, body });
  });
  fc.assert(property, { seed: 1 });
});

test('any bytes are either refused or exactly a frame', () => {
  const values = fc.oneof(
    bytes,
    bytes.map((rest) => Buffer.concat([Buffer.alloc(1), rest])),
  );
  const property = fc.property(values, (value) => {
    if (outcomeOf(() => unframe(value)) !== 'read') return true;
    const { id, body } = unframe(value);
    if (typeof id === 'string') return value[0] === 1 && body.length === value.length - 17;
    return id >= 0 && frame(id, body).equals(value);
  });
  expect(fc.check(property, { seed: 1, numRuns: 1000 })).toMatchObject({ failed: false });
});

test.each([
  [null, 'no-value'],
  [Buffer.alloc(0), 'no-value'],
  [Buffer.alloc(4), 'not-avro'],
  [Buffer.from('{"id":1}'), 'not-avro'],
  // No registry can parse this id, and its 404 would pass for an outage.
  [Buffer.from('00ffffffff', 'hex'), 'not-avro'],
])('%j is %s', (value, kind) => {
  expect(outcomeOf(() => unframe(value))).toBe(kind);
});
