import type { RecordShape, Shape } from './shape.ts';

/** A reason why data written with one schema cannot be read with another. */
export interface Conflict {
  /** Such as `items[].sku`. Empty for the event's own record. */
  readonly path: string;
  readonly kind: 'field' | 'symbol' | 'branch' | 'name' | 'type';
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

/**
 * Avro's rules of resolution, and one more that registries do not check: logical types must agree,
 * or cents would be read as dollars and microseconds as milliseconds.
 */
export function conflicts(reader: Shape, writer: Shape, path = '', seen = new Set<string>()): Conflict[] {
  const conflict = (kind: Conflict['kind']): Conflict[] => [
    { path, kind, reader: describe(reader), writer: describe(writer) },
  ];
  if (writer.kind === 'union') {
    return writer.branches.flatMap((branch) =>
      counterpart(reader, branch)
        ? conflicts(reader, branch, path, seen)
        : [{ path, kind: 'branch', reader: describe(reader), writer: describe(branch) }],
    );
  }
  const match = counterpart(reader, writer);
  if (!match) return conflict(reader.kind === writer.kind ? 'name' : 'type');
  if (match.logicalType && writer.logicalType && match.logicalType !== writer.logicalType)
    return conflict('type');
  if (match.kind === 'fixed' && writer.kind === 'fixed' && match.size !== writer.size)
    return conflict('type');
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
    const at = path ? `${path}.${field.name}` : field.name;
    const written = writer.fields.find(({ name }) => name === field.name || field.aliases.includes(name));
    if (written) return conflicts(field.shape, written.shape, at, seen);
    return field.default === undefined
      ? [{ path: at, kind: 'field', reader: describe(field.shape), writer: 'nothing' }]
      : [];
  });
}

/** The reader, or the first of its branches, that would be given a value of the writer's type. */
function counterpart(reader: Shape, writer: Shape): Shape | undefined {
  return (reader.kind === 'union' ? reader.branches : [reader]).find(({ kind, name, aliases }) =>
    kind === writer.kind
      ? name === writer.name || aliases.includes(writer.name)
      : PROMOTIONS[writer.kind]?.includes(kind),
  );
}

function describe(shape: Shape): string {
  if (shape.kind === 'union') return shape.branches.map(describe).join(' or ');
  const name = shape.kind === 'fixed' ? `${shape.name} of ${shape.size} bytes` : shape.name;
  return shape.logicalType ? `${shape.logicalType} ${name}` : name;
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
      return `${subject} is ${conflict.writer} in ${writer} but ${conflict.reader} in ${reader}`;
  }
}
