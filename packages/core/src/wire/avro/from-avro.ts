import type { Shape } from './shape.ts';

/** Turns what avsc read into a handler's data: plain objects, bare unions and logical types. */
export function fromAvro(shape: Shape, value: unknown): unknown {
  if (shape.conversion) return shape.conversion.fromAvro(value);
  const members = value as Record<string, unknown>;
  switch (shape.kind) {
    case 'record': {
      const record: Record<string, unknown> = {};
      for (const field of shape.fields) record[field.name] = fromAvro(field.shape, members[field.name]);
      return record;
    }
    case 'array':
      return (value as unknown[]).map((item) => fromAvro(shape.items, item));
    case 'map':
      return Object.fromEntries(
        Object.entries(members).map(([key, item]) => [key, fromAvro(shape.items, item)]),
      );
    case 'union': {
      const branch = value !== null && shape.branches.find(({ name }) => Object.hasOwn(members, name));
      return branch ? fromAvro(branch, members[branch.name]) : null;
    }
    default:
      return value;
  }
}

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** Decoded data for a page or a terminal: times in RFC 3339, bytes in base64, NaN and infinities as text. */
export function jsonSafe(data: unknown): Json {
  if (typeof data === 'number' && !Number.isFinite(data)) return String(data);
  if (typeof data !== 'object' || data === null) return data as Json;
  if (data instanceof Date) return data.toISOString();
  if (Buffer.isBuffer(data)) return data.toString('base64');
  if (Array.isArray(data)) return data.map(jsonSafe);
  return Object.fromEntries(Object.entries(data).map(([key, item]) => [key, jsonSafe(item)]));
}
