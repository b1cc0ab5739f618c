import { z } from 'zod';
import { type Longs, meaningOf } from './logical-types.ts';
import {
  namespaceOf,
  pathsIn,
  pathTo,
  PRIMITIVES,
  qualify,
  type RecordShape,
  type Shape,
  shortName,
} from './shape.ts';

/** The message names the cause and the remedy. */
export class InvalidSchema extends Error {
  /** The field at fault, such as `items[].sku`. Empty for the schema's own record. */
  readonly path: string;

  constructor(path: string, message: string) {
    super(message);
    this.path = path;
  }
}

/** The longs to give as `bigint`: all, those in the fields named as `Record.field`, or the values that no number holds. */
type BigintFields = boolean | readonly string[] | 'as-needed';

const note = z.string().optional().catch(undefined);
const named = z.object({ name: z.string(), aliases: z.array(z.string()).catch([]), doc: note });
const ATTRIBUTES = {
  fixed: named.extend({ size: z.int().nonnegative() }),
  enum: named.extend({ symbols: z.array(z.string()), default: note }),
  record: named.extend({
    fields: z.array(
      named.extend({ type: z.unknown().optional(), default: z.unknown().optional(), logicalType: note }),
    ),
  }),
};

interface Place {
  readonly path: string;
  readonly namespace: string;
  readonly longs: Longs;
}

/**
 * Takes any schema whose bytes can be read, since another team's odd name or default must not stop
 * us from reading its events. `validate` holds our own to the rest of Avro's rules.
 */
export function parseSchema(root: unknown, bigint: BigintFields = []): Shape {
  const types = new Map<string, Shape>();
  const longs = bigint === true ? 'bigint' : bigint === 'as-needed' ? bigint : 'number';

  function parse(json: unknown, place: Place): Shape {
    if (Array.isArray(json)) return union(json, place);
    const attributes = (typeof json === 'string' ? { type: json } : Object(json)) as Record<string, unknown>;
    const { type } = attributes;
    if (typeof type === 'object' && type !== null) return parse(type, place);
    if (typeof type !== 'string') throw new InvalidSchema(place.path, 'a type is missing. Give it one.');

    const common = { name: type, slot: type, aliases: [], ...meaningOf(attributes, place.longs) };
    const primitive = PRIMITIVES.find((kind) => kind === type);
    if (primitive) return { ...common, kind: primitive };
    const reference = types.get(qualify(type, place.namespace)) ?? types.get(type);
    if (reference && typeof json === 'string') return reference;
    if (type === 'array' || type === 'map') {
      const items = parse(attributes[type === 'map' ? 'values' : 'items'], {
        ...place,
        path: `${place.path}[]`,
      });
      return { ...common, kind: type, items };
    }
    if (type === 'fixed' || type === 'enum') {
      const own =
        type === 'enum'
          ? { ...read(ATTRIBUTES.enum, json, place), kind: 'enum' as const }
          : { ...read(ATTRIBUTES.fixed, json, place), kind: 'fixed' as const };
      return define({ ...common, ...own }, attributes, place);
    }
    if (type === 'record' || type === 'error') return record(attributes, place);
    if (reference) return reference;
    throw new InvalidSchema(
      place.path,
      `the type "${type}" is unknown. Use an Avro type, or the full name of one that is defined.`,
    );
  }

  function union(json: unknown[], place: Place): Shape {
    const branches = json.map((branch) => parse(branch, place));
    if (branches.some(({ kind }) => kind === 'union'))
      throw new InvalidSchema(place.path, 'a union holds a union. Make the two one.');
    const twice = repeated(branches, ({ slot }) => slot);
    if (twice) throw new InvalidSchema(place.path, `a union holds ${twice.name} twice. Keep one.`);
    return { kind: 'union', name: 'union', slot: 'union', aliases: [], branches };
  }

  function record(json: Record<string, unknown>, place: Place): Shape {
    const { fields, ...own } = read(ATTRIBUTES.record, json, place);
    const shape = define<RecordShape>(
      { ...own, ...meaningOf(json, 'number'), slot: '', kind: 'record', fields: [] },
      json,
      place,
    );
    for (const [index, { type, logicalType, ...field }] of fields.entries()) {
      const isAsked =
        typeof bigint === 'object' && bigint.some((wanted) => namesField(wanted, shape, field.name));
      const inner = {
        path: pathTo(place.path, field.name),
        namespace: namespaceOf(shape.name),
        longs: isAsked ? 'bigint' : longs,
      } as const;
      shape.fields.push({
        ...field,
        default: field.default,
        slot: `f${index}`,
        shape: logicalType
          ? withStrayUnit(parse(type, inner), (json.fields as object[])[index])
          : parse(type, inner),
        strayLogicalType: logicalType,
      });
    }
    return shape;
  }

  function define<Named extends Shape>(shape: Named, json: Record<string, unknown>, place: Place): Named {
    const name = qualify(shape.name, json.namespace === undefined ? place.namespace : json.namespace);
    if (types.has(name))
      throw new InvalidSchema(
        place.path,
        `${name} is defined twice. Define it once, and refer to it by name after that.`,
      );
    const aliases = shape.aliases.map((alias) => qualify(alias, namespaceOf(name)));
    const defined = { ...shape, name, aliases, slot: `T${types.size}` };
    types.set(name, defined);
    return defined;
  }

  const shape = parse(root, { path: '', namespace: '', longs });
  const byShortName = new Map<string, Shape>();
  for (const type of types.values()) {
    const namesake = byShortName.get(shortName(type.name));
    if (namesake) for (const each of [namesake, type]) Object.assign(each, { needsFullName: true });
    byShortName.set(shortName(type.name), type);
  }
  return shape;
}

/** An outside event's schema, which must say what its writer's says: the record's namespace if it has one, and every unit. */
export function asOutside(root: Shape): Shape {
  for (const shape of pathsIn(root).keys()) Object.assign(shape, { isOutside: true });
  return Object.assign(root, { needsFullName: namespaceOf(root.name) !== '' });
}

function withStrayUnit(shape: Shape, field: object | undefined): Shape {
  if (shape.kind === 'union')
    return { ...shape, branches: shape.branches.map((branch) => withStrayUnit(branch, field)) };
  if (shape.kind === 'null' || !PRIMITIVES.some((kind) => kind === shape.kind)) return shape;
  return { ...shape, strayUnit: meaningOf({ ...field, type: shape.kind }, 'number').unit };
}

/** Whether `Record.field`, with or without the record's namespace, is this field. */
export function namesField(wanted: string, record: Shape, field: string): boolean {
  return wanted === `${record.name}.${field}` || wanted === `${shortName(record.name)}.${field}`;
}

export function repeated<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item | undefined {
  const seen = new Set<string>();
  return items.find((item) => seen.size === seen.add(keyOf(item)).size);
}

function read<Attributes>(shape: z.ZodType<Attributes>, json: unknown, { path }: Place): Attributes {
  const { data, error } = shape.safeParse(json);
  if (!error) return data;
  const attribute = error.issues[0]?.path.join('.');
  throw new InvalidSchema(path, `"${attribute}" is missing or malformed. Mend it by Avro's specification.`);
}
