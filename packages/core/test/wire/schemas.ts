import { event } from '../../src/declare/event.ts';
import { UnreadableRecord } from '../../src/wire/codec.ts';

/** A field is its type, or `optional(type, default)`. */
export function record(name: string, fields: Record<string, unknown>) {
  return {
    type: 'record' as const,
    name,
    fields: Object.entries(fields).map(([name, type]) =>
      type instanceof Field ? { name, ...type.json } : { name, type },
    ),
  };
}

class Field {
  readonly json: object;
  constructor(json: object) {
    this.json = json;
  }
}

export const optional = (type: unknown, value: unknown, more = {}) =>
  new Field({ type, default: value, ...more });
export const eventWith = (fields: Record<string, unknown>) =>
  event('thing.happened', record('Thing', fields));
export const array = (items: unknown) => ({ type: 'array', items });
export const map = (values: unknown) => ({ type: 'map', values });
export const logical = (type: string, logicalType: string, more = {}) => ({ type, logicalType, ...more });
export const enumOf = (symbols: string[], fallback?: string) => ({
  type: 'enum',
  name: 'Kind',
  symbols,
  default: fallback,
});

/** Avro's zigzag numbers, one after another, worked out apart from the code under test. */
export function varints(...values: (number | bigint)[]) {
  return Buffer.from(
    values.map(BigInt).flatMap((value) => {
      const bytes = [];
      let rest = (value << 1n) ^ (value >> 63n);
      for (; rest > 127n; rest >>= 7n) bytes.push(Number(rest & 127n) | 128);
      return [...bytes, Number(rest)];
    }),
  );
}

/** The kind of `UnreadableRecord` that reading throws, or `read`. Any other error fails the test. */
export function outcomeOf(read: () => unknown) {
  try {
    read();
    return 'read';
  } catch (error) {
    if (error instanceof UnreadableRecord) return error.kind;
    throw error;
  }
}
