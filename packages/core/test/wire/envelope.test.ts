import fc from 'fast-check';
import { expect, test } from 'vitest';
import { envelopeOf, requireSagaId, sagaIdOf, storable, toHeaders } from '../../src/wire/envelope.ts';

const position = { topic: 'a.b', partition: 1, offset: 2, timestamp: 3, key: null, value: null, headers: {} };
const asBytes = (headers: Record<string, string>) =>
  Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, Buffer.from(value)]));
const isStorable = (text: string) => !text.includes('\0') && Buffer.from(text).toString() === text;

const word = fc.string({ unit: 'grapheme', minLength: 1 });
const time = fc.integer({ min: 1, max: Date.UTC(9999, 11, 31) });
const awkward = fc.string({
  unit: fc.constantFrom('a', '\0', '\ud83d', '\ude00', 'é'),
  maxLength: 1200,
  size: 'max',
});
const bytes = fc
  .oneof(fc.uint8Array(), awkward, fc.double().map(String), word)
  .map((each) => Buffer.from(each));

test('an envelope comes back from its headers', () => {
  const envelopes = fc.record(
    {
      id: word,
      type: word,
      time,
      source: word,
      flow: word,
      flowVersion: fc.integer({ min: 1 }),
      sagaStart: time,
      causationId: word,
      reason: word,
      traceparent: word,
    },
    { requiredKeys: ['id', 'type', 'time'] },
  );
  const property = fc.property(envelopes, (envelope) => {
    expect(envelopeOf({ ...position, headers: asBytes(toHeaders(envelope)) }, envelope.type)).toEqual(
      envelope,
    );
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('any headers give an envelope that can be stored and sent on', () => {
  const names = ['id', 'source', 'time', 'flow', 'flowversion', 'sagastart', 'causationid', 'reason'];
  const headers = fc.dictionary(fc.constantFrom('traceparent', ...names.map((name) => `ce_${name}`)), bytes);
  const property = fc.property(headers, fc.maxSafeInteger(), (headers, timestamp) => {
    const sent = toHeaders(envelopeOf({ ...position, timestamp, headers }, 'a.b'));
    expect(
      Object.values(sent).filter((value) => !value || value.length > 1000 || !isStorable(value)),
    ).toEqual([]);
    expect(sent.ce_time).toMatch(/^\d{4}-/);
    expect(Number(sent.ce_flowversion ?? 1) | 0).toBe(Number(sent.ce_flowversion ?? 1));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('a record with no headers is known by its position', () => {
  expect(envelopeOf(position, 'a.b')).toEqual({ id: 'a.b:1:2:3', type: 'a.b', time: 3 });
});

test('a key is a saga id byte for byte, or is refused', () => {
  const property = fc.property(bytes, (key) => {
    const id = sagaIdOf({ ...position, key });
    if (typeof id !== 'string') return id.kind === (key.length === 0 ? 'no-key' : 'bad-key');
    requireSagaId(id);
    return isStorable(id) && Buffer.from(id).equals(key);
  });
  expect(fc.check(property, { seed: 1, numRuns: 500 })).toMatchObject({ failed: false });
});

test.each(['', 'a\0', '\ud83d', 'é'.repeat(129)])('%j cannot begin a saga', (id) => {
  expect(() => requireSagaId(id)).toThrow(expect.objectContaining({ code: 'INVALID_SAGA_ID' }));
});

test('any text can be made storable', () => {
  const property = fc.property(awkward, fc.nat(50), (text, limit) => {
    expect(storable(text, limit)).toSatisfy((cut: string) => isStorable(cut) && cut.length <= limit);
  });
  fc.assert(property, { seed: 1 });
});
