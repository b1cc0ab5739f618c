import { type Conflict, conflictBetween, counterpart, mismatch, writtenField } from './compatibility.ts';
import { defaultOf } from './defaults.ts';
import { symbolSlot } from './layout.ts';
import { hasLookalikes, lookalikesIn, tagsRecords, TYPE, TYPES } from './lookalikes.ts';
import {
  type EnumShape,
  type Field,
  pathTo,
  type RecordShape,
  type Shape,
  type UnionShape,
} from './shape.ts';

/** As Avro asks, a conflict counts only for a value that meets it, such as one in a branch that the reader lacks. */
export class Unresolvable extends Error {
  readonly conflict: Conflict;

  constructor(conflict: Conflict) {
    super(conflict.kind);
    this.conflict = conflict;
  }
}

/** Where a value leaves what `$types` is to say of it. */
interface Note {
  branch?: unknown;
}

type Read = (value: unknown, note?: Note) => unknown;
type Members = Record<string, unknown>;

/**
 * Turns what avsc read with the writer's layout into the reader's data: plain objects, bare unions
 * and logical types. The function throws `Unresolvable`, or a `RangeError` for a value out of range.
 */
export function fromAvro(reader: Shape, writer: Shape, path = ''): Read {
  if (writer.kind === 'union') return writtenUnion(reader, writer, path);
  const match = counterpart(reader, writer);
  if (!match) return refusing(conflictBetween(reader, writer, path));
  const conflict = mismatch(match, writer, path);
  if (conflict) return refusing(conflict);
  const read = matched(match, writer, path);
  return reader.kind === 'union' ? naming(reader, match, read) : read;
}

function matched(reader: Shape, writer: Shape, path: string): Read {
  const { kind, conversion } = reader;
  if (kind === 'record' && writer.kind === 'record') return record(reader, writer, path);
  if (kind === 'enum' && writer.kind === 'enum') return symbol(reader, writer, path);
  if ('items' in reader && 'items' in writer) {
    const read = (kind === 'map' ? map : array)(fromAvro(reader.items, writer.items, `${path}[]`));
    return hasLookalikes(reader.items) ? read : (value) => read(value);
  }
  const promote = promotion(kind, writer.kind);
  if (conversion) return (value) => conversion.fromAvro(promote(value));
  return kind === 'long' ? exactNumber : promote;
}

function promotion(reader: Shape['kind'], writer: Shape['kind']): Read {
  if (reader === writer) return (value) => value;
  if (reader === 'bytes') return (value) => Buffer.from(value as string);
  return reader === 'string' ? (value) => String(value) : (value) => Number(value);
}

function exactNumber(value: unknown): unknown {
  if (typeof value !== 'bigint') return value;
  throw new RangeError(
    `the long ${value} is beyond ±(2^53 - 1), so a number cannot hold it. Ask for it as a bigint`,
  );
}

function writtenUnion(reader: Shape, writer: UnionShape, path: string): Read {
  const branches = writer.branches.map((branch) => ({
    slot: branch.slot,
    read: counterpart(reader, branch)
      ? fromAvro(reader, branch, path)
      : refusing(conflictBetween(reader, branch, path, 'branch')),
  }));
  return (value, note) => {
    const members = value as Members | null;
    const branch = branches.find(({ slot }) => (members ? slot in members : slot === 'null'));
    return branch?.read(members && members[branch.slot], note);
  };
}

/** Adds the branch's name, where the value alone would not show it. */
function naming(union: UnionShape, branch: Shape, read: Read): Read {
  if (branch.kind === 'record' && tagsRecords(union))
    return (value) => ({ [TYPE]: branch.name, ...(read(value) as Members) });
  if (!lookalikesIn(union).includes(branch)) return read;
  return (value, note) => {
    if (note) note.branch = branch.name;
    return read(value, note);
  };
}

function record(reader: RecordShape, writer: RecordShape, path: string): Read {
  let fields: { name: string; isNoted: boolean; read: Read }[] | undefined;
  return (value) => {
    // Made at first use, since a recursive schema has no end.
    fields ??= reader.fields.map((field) => ({
      name: field.name,
      isNoted: hasLookalikes(field.shape),
      read: fieldOf(field, writtenField(field, writer), pathTo(path, field.name)),
    }));
    const data: Members = {};
    let branches: Members | undefined;
    for (const { name, isNoted, read } of fields) {
      const note: Note | undefined = isNoted ? {} : undefined;
      data[name] = read(value, note);
      if (note?.branch !== undefined) (branches ??= {})[name] = note.branch;
    }
    if (branches) data[TYPES] = branches;
    return data;
  };
}

/** Reads one field out of the writer's record. */
function fieldOf(field: Field, written: Field | undefined, path: string): Read {
  const read = fromAvro(field.shape, (written ?? field).shape, path);
  if (written) return (value, note) => read((value as Members)[written.slot], note);
  if (field.default !== undefined) return (_, note) => read(defaultOf(field), note);
  return refusing({ path, kind: 'field', reader: field.shape.name, writer: 'nothing' });
}

function symbol(reader: EnumShape, writer: EnumShape, path: string): Read {
  const written = new Map<unknown, string>(writer.symbols.map((each, index) => [symbolSlot(index), each]));
  const known = new Set(reader.symbols);
  return (slot) => {
    const name = written.get(slot) ?? '';
    if (known.has(name)) return name;
    if (reader.default !== undefined) return reader.default;
    throw new Unresolvable({ path, kind: 'symbol', reader: reader.name, writer: name });
  };
}

function array(read: Read): Read {
  return (value, note) => {
    const items = value as unknown[];
    if (!note) return items.map((item) => read(item));
    const notes = items.map((): Note => ({}));
    const data = items.map((item, index) => read(item, notes[index]));
    note.branch = notes.map(({ branch }) => branch ?? null);
    return data;
  };
}

function map(read: Read): Read {
  const readAll = array(read);
  return (value, note) => {
    const keys = Object.keys(value as Members);
    const keyed = (items: unknown): Members =>
      Object.fromEntries(keys.map((key, index) => [key, (items as unknown[])[index]]));
    const inner: Note | undefined = note && {};
    const data = keyed(readAll(Object.values(value as Members), inner));
    if (note && inner) note.branch = keyed(inner.branch);
    return data;
  };
}

function refusing(conflict: Conflict): Read {
  return () => {
    throw new Unresolvable(conflict);
  };
}
