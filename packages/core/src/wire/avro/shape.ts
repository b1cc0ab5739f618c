import { type Conversion, conversionFor } from './logical-types.ts';

const PRIMITIVES = ['null', 'boolean', 'int', 'long', 'float', 'double', 'bytes', 'string'] as const;

interface Common {
  /** What a union calls this type: its full name, or its kind if it has none. */
  readonly name: string;
  readonly aliases: readonly string[];
  readonly doc?: string;
  /** Such as `date` or `decimal(9,2)`, whether or not there is a conversion for it. */
  readonly logicalType?: string;
  readonly conversion?: Conversion;
}

export interface Field {
  readonly name: string;
  readonly aliases: readonly string[];
  readonly doc?: string;
  readonly shape: Shape;
  /** As JSON. Undefined when the field has none. */
  readonly default: unknown;
}

export type RecordShape = Common & { readonly kind: 'record'; readonly fields: Field[] };
export type UnionShape = Common & { readonly kind: 'union'; readonly branches: readonly Shape[] };

/** An Avro schema with its names resolved. That of a recursive schema has cycles. */
export type Shape =
  | RecordShape
  | UnionShape
  | (Common & { readonly kind: (typeof PRIMITIVES)[number] })
  | (Common & { readonly kind: 'enum'; readonly symbols: readonly string[]; readonly default?: string })
  | (Common & { readonly kind: 'fixed'; readonly size: number })
  | (Common & { readonly kind: 'array' | 'map'; readonly items: Shape });

export type SchemaJson = string | SchemaJson[] | TypeJson;

export interface TypeJson {
  type: string;
  name: string;
  namespace?: string | null;
  aliases?: string[];
  doc?: string;
  logicalType?: string;
  precision?: number;
  scale?: number;
  size: number;
  symbols: string[];
  default?: string;
  items: SchemaJson;
  values: SchemaJson;
  fields: { name: string; type: SchemaJson; aliases?: string[]; doc?: string; default?: unknown }[];
}

/** For a schema that avsc has accepted. Its own types forget logical types, so the JSON is read again. */
export function toShape(json: SchemaJson, namespace = '', named = new Map<string, Shape>()): Shape {
  if (Array.isArray(json)) {
    const branches = json.map((branch) => toShape(branch, namespace, named));
    return { kind: 'union', name: 'union', aliases: [], branches };
  }
  if (typeof json === 'string') {
    return named.get(qualify(json, namespace)) ?? toShape({ type: json } as TypeJson);
  }

  const { type, doc, precision, scale = 0 } = json;
  const logicalType = json.logicalType === 'decimal' ? `decimal(${precision},${scale})` : json.logicalType;
  const common = { name: type, aliases: [], doc, logicalType, conversion: conversionFor(json) };
  const primitive = PRIMITIVES.find((kind) => kind === type);
  if (primitive) return { ...common, kind: primitive };
  if (type === 'array') return { ...common, kind: type, items: toShape(json.items, namespace, named) };
  if (type === 'map') return { ...common, kind: type, items: toShape(json.values, namespace, named) };

  const name = qualify(json.name, json.namespace === undefined ? namespace : json.namespace);
  const inner = name.split('.').slice(0, -1).join('.');
  const identity = { ...common, name, aliases: (json.aliases ?? []).map((alias) => qualify(alias, inner)) };
  const remember = <Named extends Shape>(shape: Named): Named => {
    named.set(name, shape);
    return shape;
  };
  if (type === 'fixed') return remember({ ...identity, kind: type, size: json.size });
  if (type === 'enum')
    return remember({ ...identity, kind: type, symbols: json.symbols, default: json.default });

  const record = remember<RecordShape>({ ...identity, kind: 'record', fields: [] });
  for (const field of json.fields) {
    record.fields.push({
      name: field.name,
      aliases: field.aliases ?? [],
      doc: field.doc,
      shape: toShape(field.type, inner, named),
      default: field.default,
    });
  }
  return record;
}

function qualify(name: string, namespace: string | null): string {
  if (name.includes('.')) return name.replace(/^\./, '');
  return namespace ? `${namespace}.${name}` : name;
}
