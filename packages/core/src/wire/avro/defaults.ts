import { symbolSlot } from './layout.ts';
import { MAX_DEPTH } from './limits.ts';
import type { Field, Shape } from './shape.ts';

/** A field's default in avsc's form, made afresh. Undefined if it has none, or one that does not fit. */
export function defaultOf(field: Field): unknown {
  return fromJson(field.shape, field.default, 0);
}

function fromJson(shape: Shape, json: unknown, depth: number): unknown {
  // A record's default can lean on itself without end.
  if (json === undefined || depth > MAX_DEPTH) return undefined;
  const isObject = typeof json === 'object' && json !== null && !Array.isArray(json);
  const members = new Map(isObject ? Object.entries(json) : []);
  switch (shape.kind) {
    case 'null':
      return json === null ? json : undefined;
    case 'boolean':
    case 'string':
      return typeof json === shape.kind ? json : undefined;
    case 'int':
      return typeof json === 'number' && json === (json | 0) ? json : undefined;
    case 'long':
      return Number.isSafeInteger(json) ? json : undefined;
    case 'float':
    case 'double':
      // JSON has no such numbers, so Java's Avro writes them as text.
      if (json === 'NaN' || json === 'Infinity' || json === '-Infinity') return Number(json);
      return typeof json === 'number' ? json : undefined;
    case 'bytes':
    case 'fixed': {
      const fits = typeof json === 'string' && (shape.kind !== 'fixed' || json.length === shape.size);
      return fits ? Buffer.from(json, 'latin1') : undefined;
    }
    case 'enum':
      return typeof json === 'string' && shape.symbols.includes(json)
        ? symbolSlot(shape.symbols.indexOf(json))
        : undefined;
    case 'union':
      for (const branch of shape.branches) {
        const value = fromJson(branch, json, depth);
        if (value !== undefined) return value === null ? null : { [branch.slot]: value };
      }
      return undefined;
    case 'array': {
      const items = Array.isArray(json)
        ? json.map((item) => fromJson(shape.items, item, depth + 1))
        : undefined;
      return items?.includes(undefined) ? undefined : items;
    }
    case 'map':
      return isObject
        ? whole([...members].map(([key, item]) => [key, fromJson(shape.items, item, depth + 1)]))
        : undefined;
    case 'record': {
      if (!isObject) return undefined;
      const record: Record<string, unknown> = {};
      for (const field of shape.fields) {
        const given = members.has(field.name) ? members.get(field.name) : field.default;
        if ((record[field.slot] = fromJson(field.shape, given, depth + 1)) === undefined) return undefined;
      }
      return record;
    }
  }
}

function whole(entries: [string, unknown][]): object | undefined {
  return entries.some(([, value]) => value === undefined) ? undefined : Object.fromEntries(entries);
}
