import { defaultOf } from './defaults.ts';
import { warnOfGuess } from './guesses.ts';
import { symbolSlot } from './layout.ts';
import { MAX_DEPTH } from './limits.ts';
import { tagsRecords, TYPE, TYPES } from './lookalikes.ts';
import type { RecordShape, Shape, UnionShape } from './shape.ts';

/** Why a value does not fit. It never quotes the value, since it ends up in logs and on the journal. */
export class Misfit extends Error {
  /** Grows from the leaf outwards as the error passes up, so that valid data pays nothing for it. */
  path = '';
}

const LONE_SURROGATE = /\p{Surrogate}/u;

/** Checks a handler's data, and gives it the form that avsc writes. `named` is what `$types` says of it. Throws `Misfit`. */
export function toAvro(shape: Shape, value: unknown, depth = 0, named?: unknown): unknown {
  if (shape.conversion) return shape.conversion.toAvro(value) ?? misfit(shape, value);
  switch (shape.kind) {
    case 'null':
      return value === null ? value : misfit(shape, value);
    case 'boolean':
      return typeof value === 'boolean' ? value : misfit(shape, value);
    case 'int':
      return typeof value === 'number' && value === (value | 0) ? value : misfit(shape, value);
    case 'long':
      return Number.isSafeInteger(value) ? value : misfit(shape, value);
    case 'float':
    case 'double':
      return typeof value === 'number' ? value : misfit(shape, value);
    case 'string':
      return typeof value === 'string' ? wellFormed(value) : misfit(shape, value);
    case 'bytes':
      return Buffer.isBuffer(value) ? value : misfit(shape, value);
    case 'fixed':
      return Buffer.isBuffer(value) && value.length === shape.size ? value : misfit(shape, value);
    case 'enum':
      return typeof value === 'string' && shape.symbols.includes(value)
        ? symbolSlot(shape.symbols.indexOf(value))
        : misfit(shape, value);
    case 'union':
      return union(shape, value, depth, named);
    case 'record':
      return isObject(value) ? record(shape, value, depth) : misfit(shape, value);
    case 'array':
      if (!Array.isArray(value)) return misfit(shape, value);
      return Array.from(value, (item, index) => child(shape.items, item, index, depth, named));
    case 'map':
      if (!isObject(value)) return misfit(shape, value);
      if (Object.hasOwn(value, '__proto__')) throw new Misfit('must not have the key "__proto__"');
      return Object.fromEntries(
        Object.entries(value).map(([key, item]) => [
          wellFormed(key),
          child(shape.items, item, key, depth, named),
        ]),
      );
  }
}

function record({ fields }: RecordShape, value: Record<string, unknown>, depth: number): unknown {
  // Otherwise a misspelt optional field would quietly become its default.
  for (const key of Object.keys(value)) {
    if (fields.some(({ name }) => name === key) || key === TYPE || key === TYPES) continue;
    const error = new Misfit(
      `is not in the schema, whose fields there are: ${fields.map(({ name }) => name).join(', ')}`,
    );
    throw Object.assign(error, { path: `.${key}` });
  }
  const branches = value[TYPES];
  const result: Record<string, unknown> = {};
  for (const field of fields) {
    const given = value[field.name];
    const isDefault = given === undefined && field.default !== undefined;
    result[field.slot] = isDefault
      ? defaultOf(field)
      : child(field.shape, given, field.name, depth, branches);
  }
  return result;
}

function union(shape: UnionShape, value: unknown, depth: number, named: unknown): unknown {
  let deepest: Misfit | undefined;
  for (const branch of candidates(shape, value, named)) {
    if ((branch.kind === 'null') !== (value === null)) continue;
    if (value === null) return null;
    try {
      const written = { [branch.slot]: toAvro(branch, value, depth, named) };
      if (branch.kind === 'record' && isObject(value) && value[TYPE] === undefined) {
        const later = shape.branches.slice(shape.branches.indexOf(branch) + 1);
        if (later.length > 0)
          warnOfGuess(branch, value, later, (other) => tagsRecords(shape) && fits(other, value, depth));
      }
      return written;
    } catch (error) {
      if (!(error instanceof Misfit)) throw error;
      if (error.path.length > (deepest?.path.length ?? 0)) deepest = error;
    }
  }
  if (deepest) throw deepest;
  return misfit(shape, value);
}

/** The branches to try, of which the first that fits is taken. */
function candidates(shape: UnionShape, value: unknown, named: unknown): readonly Shape[] {
  let { branches } = shape;
  // A float would round a number that a branch beside it can hold.
  if (
    typeof value === 'number' &&
    !Object.is(Math.fround(value), value) &&
    branches.some(({ kind }) => kind === 'float') &&
    branches.some((branch) => branch.kind !== 'float' && fits(branch, value, 0))
  ) {
    branches = branches.filter(({ kind }) => kind !== 'float');
  }
  // The others stay, since a copy of a record can have a new value beside the old `$types`.
  const chosen =
    named === undefined
      ? undefined
      : branches.find(({ name, kind }) =>
          isObject(named) ? kind === 'map' : name === named && kind !== 'record',
        );
  const tag = isObject(value) ? value[TYPE] : undefined;
  if (tag !== undefined && tagsRecords(shape)) {
    const records = branches.filter(({ kind }) => kind === 'record');
    branches = records.filter(({ name }) => name === tag);
    if (branches.length === 0 && !chosen) {
      const error = new Misfit(`must be one of ${records.map(({ name }) => name).join(', ')}`);
      throw Object.assign(error, { path: `.${TYPE}` });
    }
  }
  return chosen ? [chosen, ...branches] : branches;
}

function fits(shape: Shape, value: unknown, depth: number): boolean {
  try {
    toAvro(shape, value, depth);
    return true;
  } catch (error) {
    if (error instanceof Misfit) return false;
    throw error;
  }
}

function child(
  shape: Shape,
  value: unknown,
  key: string | number,
  depth: number,
  branches: unknown,
): unknown {
  try {
    if (depth >= MAX_DEPTH) throw new Misfit(`is nested more than ${MAX_DEPTH} levels deep`);
    return toAvro(shape, value, depth + 1, branches && Reflect.get(Object(branches) as object, key));
  } catch (error) {
    if (error instanceof Misfit) error.path = (typeof key === 'number' ? `[${key}]` : `.${key}`) + error.path;
    throw error;
  }
}

function misfit(shape: Shape, value: unknown): never {
  throw new Misfit(`${value === undefined ? 'is missing: it ' : ''}must be ${expected(shape)}`);
}

function expected(shape: Shape): string {
  if (shape.conversion) return shape.conversion.expected;
  if (shape.kind === 'union') return shape.branches.map(expected).join(' or ');
  if (shape.kind === 'enum') return `one of ${shape.symbols.join(', ')}`;
  if (shape.kind === 'fixed') return `a Buffer of ${shape.size} bytes`;
  return {
    null: 'null',
    boolean: 'true or false',
    int: 'a whole number of 32 bits',
    long: 'a whole number within ±(2^53 - 1)',
    float: 'a number',
    double: 'a number',
    string: 'a string',
    bytes: 'a Buffer',
    record: 'an object',
    map: 'a plain object',
    array: 'an array',
  }[shape.kind];
}

/** Not a Map, a Date or a promise, each of which would pass for an empty object. */
function isObject(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === '[object Object]';
}

/** avsc would write half of a surrogate pair as bytes that other languages refuse to read. */
function wellFormed(text: string): string {
  return LONE_SURROGATE.test(text) ? Buffer.from(text).toString() : text;
}
