import type { Shape } from '@quadrille/core/internal';
import { placeOf, type SchemaFile } from './schema-files.ts';

export interface Use {
  readonly file: string;
  /** Such as `items[].sku`. Empty for the event's own record. */
  readonly path: string;
  readonly shape: Shape;
}

/** Logical types that are rightly left as the number or bytes beneath them. */
const PLAIN = /^(time-(millis|micros)|local-timestamp-(millis|micros)|duration)$/;
const NUMBERS = ['int', 'long', 'float', 'double'];

/** Every type in a file, outermost first. A named type appears where it is defined. */
export function usesIn({ file, shape: root }: SchemaFile): Use[] {
  const uses = new Map<Shape, Use>();
  const visit = (shape: Shape, path: string): void => {
    if (uses.has(shape)) return;
    uses.set(shape, { file, path, shape });
    if ('items' in shape) visit(shape.items, `${path}[]`);
    if (shape.kind === 'union') for (const branch of shape.branches) visit(branch, path);
    if (shape.kind !== 'record') return;
    for (const field of shape.fields) visit(field.shape, path ? `${path}.${field.name}` : field.name);
  };
  visit(root, '');
  return [...uses.values()];
}

/** Valid Avro that would fail later, once events have been written with it. */
export function mistakesIn({ file, path, shape }: Use): string[] {
  const mistake = (text: string): string[] => [`${placeOf(file, path)}: ${text}`];
  if (shape.kind === 'enum' && shape.default === undefined) {
    return mistake(
      `the enum ${shape.name} has no default, so no symbol could ever be added to it. Add a symbol such as "UNKNOWN", and "default": "UNKNOWN" beside "symbols".`,
    );
  }
  if (shape.logicalType?.endsWith('timestamp-nanos')) {
    return mistake(
      `a JavaScript number cannot hold ${shape.logicalType}. Use timestamp-micros or timestamp-millis.`,
    );
  }
  if (shape.kind === 'union') {
    const alike = [NUMBERS, ['string', 'bytes']]
      .map((kinds) => shape.branches.map(({ kind }) => kind).filter((kind) => kinds.includes(kind)))
      .find((kinds) => kinds.length > 1);
    if (alike)
      return mistake(
        `a reader could take ${alike.join(' and ')} for one another. Keep one of them in the union.`,
      );
  }
  return [];
}

export function warningsFor({ file, path, shape }: Use): string[] {
  if (!shape.logicalType || shape.conversion || PLAIN.test(shape.logicalType)) return [];
  return [
    `${placeOf(file, path)}: the logical type ${shape.logicalType} is unknown or does not fit ${shape.kind}, so handlers get the bare ${shape.kind}. Check its spelling and attributes.`,
  ];
}
