import { type Field, pathTo, type RecordShape, type Shape, shortName } from './shape.ts';

/** A reason why data written with one schema cannot be read with another. */
export interface Conflict {
  /** Such as `items[].sku`. Empty for the event's own record. */
  readonly path: string;
  /** An `annotation` is a logical type on one side only, whose values can still be read. */
  readonly kind: 'field' | 'symbol' | 'branch' | 'name' | 'type' | 'annotation';
  /** What each side has there. */
  readonly reader: string;
  readonly writer: string;
}

const PROMOTIONS: Partial<Record<Shape['kind'], readonly Shape['kind'][]>> = {
  int: ['long', 'float', 'double'],
  long: ['float', 'double'],
  float: ['double'],
  string: ['bytes'],
  bytes: ['string'],
};

/** Avro's rules of resolution, and one that registries do not check: a field keeps its logical type. */
export function conflicts(reader: Shape, writer: Shape, path = '', seen = new Set<string>()): Conflict[] {
  if (writer.kind === 'union') {
    return writer.branches.flatMap((branch) =>
      counterpart(reader, branch)
        ? conflicts(reader, branch, path, seen)
        : [conflictBetween(reader, branch, path, 'branch')],
    );
  }
  const match = counterpart(reader, writer);
  if (!match) return [conflictBetween(reader, writer, path)];
  const conflict = mismatch(match, writer, path);
  if (conflict) return [conflict];
  if (unitOf(match, writer) !== unitOf(writer, match) && !match.isOutside)
    return [conflictBetween(match, writer, path, 'annotation')];
  if (match.kind === 'record' && writer.kind === 'record') return fieldConflicts(match, writer, path, seen);
  if ('items' in match && 'items' in writer) return conflicts(match.items, writer.items, `${path}[]`, seen);
  if (match.kind === 'enum' && writer.kind === 'enum' && match.default === undefined) {
    const unknown = writer.symbols.filter((symbol) => !match.symbols.includes(symbol));
    if (unknown.length > 0) return [{ path, kind: 'symbol', reader: match.name, writer: unknown.join(', ') }];
  }
  return [];
}

function fieldConflicts(
  reader: RecordShape,
  writer: RecordShape,
  path: string,
  seen: Set<string>,
): Conflict[] {
  const pair = `${reader.name} ${writer.name}`;
  if (seen.has(pair)) return [];
  seen.add(pair);
  return reader.fields.flatMap((field) => {
    const at = pathTo(path, field.name);
    const written = writtenField(field, writer);
    if (written) return conflicts(field.shape, written.shape, at, seen);
    return field.default === undefined
      ? [{ path: at, kind: 'field', reader: describe(field.shape), writer: 'nothing' }]
      : [];
  });
}

/** The reader, or the one of its branches, that is given a value of the writer's type. The closest match wins. */
export function counterpart(reader: Shape, writer: Shape): Shape | undefined {
  const branches = reader.kind === 'union' ? reader.branches : [reader];
  const alike = branches.filter(({ kind }) => kind === writer.kind);
  return (
    alike.find(({ name }) => name === writer.name) ??
    alike.find(({ aliases }) => aliases.includes(writer.name)) ??
    alike.find((branch) => matchesByShortName(branch, writer)) ??
    branches.find(({ kind }) => PROMOTIONS[writer.kind]?.includes(kind))
  );
}

function matchesByShortName(reader: Shape, writer: Shape): boolean {
  return !reader.needsFullName && !writer.needsFullName && shortName(reader.name) === shortName(writer.name);
}

export function writtenField(field: Field, { fields }: RecordShape): Field | undefined {
  return (
    fields.find(({ name }) => name === field.name) ?? fields.find(({ name }) => field.aliases.includes(name))
  );
}

/** Why a counterpart would read the writer's value as another: cents as dollars, or text as a decimal. */
export function mismatch(reader: Shape, writer: Shape, path: string): Conflict | undefined {
  const isResized = reader.kind === 'fixed' && writer.kind === 'fixed' && reader.size !== writer.size;
  return isResized || !unitsAgree(reader, writer) ? conflictBetween(reader, writer, path, 'type') : undefined;
}

function unitsAgree(reader: Shape, writer: Shape): boolean {
  const [read, written] = [unitOf(reader, writer), unitOf(writer, reader)];
  if (read === written) return true;
  if (reader.kind !== writer.kind || (read && written)) return false;
  // Our topics hold plain longs that a later version calls timestamps, but bytes alone never give a decimal's scale.
  return !read || !(reader.isOutside || read.startsWith('decimal'));
}

/** A stray unit counts only against a real one. */
function unitOf(shape: Shape, other: Shape): string | undefined {
  return shape.unit ?? (other.unit && shape.strayUnit);
}

export function conflictBetween(
  reader: Shape,
  writer: Shape,
  path: string,
  kind: Conflict['kind'] = reader.kind === writer.kind ? 'name' : 'type',
): Conflict {
  return { path, kind, reader: describe(reader), writer: describe(writer) };
}

function describe(shape: Shape): string {
  if (shape.kind === 'union') return shape.branches.map(describe).join(' or ');
  const name = shape.kind === 'fixed' ? `${shape.name} of ${shape.size} bytes` : shape.name;
  const unit = shape.unit ?? shape.strayUnit;
  return unit ? `${unit} ${name}` : name;
}

/** `reader` and `writer` are what to call the two schemas. */
export function explain(conflict: Conflict, reader: string, writer: string): string {
  const subject = conflict.path ? `field "${conflict.path}"` : 'the record';
  switch (conflict.kind) {
    case 'field':
      return `${subject} has no default in ${reader} and is missing from ${writer}`;
    case 'symbol':
      return `${subject} can be ${conflict.writer} in ${writer}, but in ${reader} its enum has no such symbol and no default`;
    case 'branch':
      return `${subject} can be ${conflict.writer} in ${writer}, but only ${conflict.reader} in ${reader}`;
    case 'name':
    case 'type':
    case 'annotation':
      return `${subject} is ${conflict.writer} in ${writer} but ${conflict.reader} in ${reader}`;
  }
}
