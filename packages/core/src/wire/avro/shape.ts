import type { Conversion } from './logical-types.ts';

export const PRIMITIVES = ['null', 'boolean', 'int', 'long', 'float', 'double', 'bytes', 'string'] as const;

interface Common {
  /** What a union calls this type: its full name, or its kind if it has none. */
  readonly name: string;
  /** What avsc calls it. See `layoutOf`. */
  readonly slot: string;
  readonly aliases: readonly string[];
  readonly doc?: string;
  /** Such as `date` or `decimal(9,2)`, whether or not there is a conversion for it. */
  readonly logicalType?: string;
  /** The logical type, or the one that a name of Kafka Connect's stands for. */
  readonly unit?: string;
  readonly conversion?: Conversion;
  /** The unit of a logical type that stands beside its field's type. Avro ignores it, but it shows what was meant. */
  readonly strayUnit?: string;
  /** Its name without the namespace is not enough to know it by. */
  readonly needsFullName?: boolean;
  /** Part of an outside event, whose unit must be one that the writer gives too. */
  readonly isOutside?: boolean;
}

export interface Field {
  readonly name: string;
  readonly slot: string;
  readonly aliases: readonly string[];
  readonly doc?: string;
  readonly shape: Shape;
  /** As JSON. Undefined when the field has none. */
  readonly default: unknown;
  /** One that stands beside the field's type and not inside it, where Avro ignores it. */
  readonly strayLogicalType?: string;
}

export type RecordShape = Common & { readonly kind: 'record'; readonly fields: Field[] };
export type UnionShape = Common & { readonly kind: 'union'; readonly branches: readonly Shape[] };
export type EnumShape = Common & {
  readonly kind: 'enum';
  readonly symbols: readonly string[];
  readonly default?: string;
};

/** An Avro schema with its names resolved. That of a recursive schema has cycles. */
export type Shape =
  | RecordShape
  | UnionShape
  | EnumShape
  | (Common & { readonly kind: (typeof PRIMITIVES)[number] })
  | (Common & { readonly kind: 'fixed'; readonly size: number })
  | (Common & { readonly kind: 'array' | 'map'; readonly items: Shape });

/** Every type in a schema, outermost first, with a path such as `items[].sku`. A named type appears once. */
export function pathsIn(root: Shape): Map<Shape, string> {
  const paths = new Map<Shape, string>();
  const visit = (shape: Shape, path: string): void => {
    if (paths.has(shape)) return;
    paths.set(shape, path);
    if ('items' in shape) visit(shape.items, `${path}[]`);
    if (shape.kind === 'union') for (const branch of shape.branches) visit(branch, path);
    if (shape.kind === 'record')
      for (const field of shape.fields) visit(field.shape, pathTo(path, field.name));
  };
  visit(root, '');
  return paths;
}

export function pathTo(record: string, field: string): string {
  return record ? `${record}.${field}` : field;
}

export function qualify(name: string, namespace: unknown): string {
  if (name.includes('.')) return name.replace(/^\./, '');
  return namespace && typeof namespace === 'string' ? `${namespace}.${name}` : name;
}

export function shortName(name: string): string {
  return name.slice(name.lastIndexOf('.') + 1);
}

export function namespaceOf(name: string): string {
  return name.slice(0, Math.max(0, name.lastIndexOf('.')));
}
