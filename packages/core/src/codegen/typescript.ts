import { hasLookalikes, lookalikesIn, tagsRecords } from '../wire/avro/lookalikes.ts';
import type { Shape } from '../wire/avro/shape.ts';

/** What the module calls a record or an enum. */
export type Naming = (shape: Shape) => string;

export function isDeclared(shape: Shape): boolean {
  return shape.kind === 'record' || shape.kind === 'enum';
}

export function definitionOf(shape: Shape, naming: Naming, describe = comment): string {
  if (shape.kind === 'enum') return anyOf(shape.symbols.map((symbol) => `'${symbol}'`));
  if (shape.kind !== 'record' || shape.fields.length === 0) return '{ readonly [field: string]: never }';
  const fields = shape.fields.map(
    (field) => `${describe(field.doc, '  ')}  readonly ${field.name}: ${typeOf(field.shape, naming)};\n`,
  );
  const branches = shape.fields
    .filter((field) => hasLookalikes(field.shape))
    .map((field) => `readonly ${field.name}?: ${branchesOf(field.shape)}`);
  if (branches.length > 0) fields.push(`  readonly $types?: { ${branches.join('; ')} };\n`);
  return `{\n${fields.join('')}}`;
}

function typeOf(shape: Shape, naming: Naming): string {
  if (shape.conversion) return shape.conversion.typeScript;
  switch (shape.kind) {
    case 'null':
    case 'boolean':
    case 'string':
      return shape.kind;
    case 'int':
    case 'long':
    case 'float':
    case 'double':
      return 'number';
    case 'bytes':
    case 'fixed':
      return 'Buffer';
    case 'record':
    case 'enum':
      return naming(shape);
    case 'union': {
      const nullLast = shape.branches.toSorted(
        (a, b) => Number(a.kind === 'null') - Number(b.kind === 'null'),
      );
      const isTagged = tagsRecords(shape);
      return anyOf(
        nullLast.map((branch) =>
          isTagged && branch.kind === 'record' ? tagged(branch, naming) : typeOf(branch, naming),
        ),
      );
    }
    case 'map':
    case 'array':
      return collectionOf(shape.kind, typeOf(shape.items, naming));
  }
}

function tagged(record: Shape, naming: Naming): string {
  const tag = `{ readonly $type?: ${JSON.stringify(record.name)} }`;
  // The type of a record with no fields allows no key at all.
  return record.kind === 'record' && record.fields.length === 0 ? tag : `(${naming(record)} & ${tag})`;
}

/** The type of a field's entry in `$types`. */
function branchesOf(shape: Shape): string {
  if ('items' in shape) return collectionOf(shape.kind, `${branchesOf(shape.items)} | null`);
  if (shape.kind !== 'union') return 'never';
  const names = lookalikesIn(shape).map(({ name }) => JSON.stringify(name));
  return anyOf([...names, ...shape.branches.filter(hasLookalikes).map(branchesOf)]);
}

function collectionOf(kind: 'array' | 'map', item: string): string {
  if (kind === 'map') return `{ readonly [key: string]: ${item} }`;
  return /^\w+$/.test(item) ? `readonly ${item}[]` : `readonly (${item})[]`;
}

function anyOf(types: readonly string[]): string {
  return [...new Set(types)].join(' | ') || 'never';
}

export function comment(doc: unknown, indent = ''): string {
  if (typeof doc !== 'string' || !doc.trim()) return '';
  const lines = doc
    .trim()
    .replaceAll('*/', '*\\/')
    .split(/\r\n?|\n/);
  if (lines.length === 1) return `${indent}/** ${lines[0]} */\n`;
  return ['/**', ...lines.map((line) => ` * ${line}`), ' */']
    .map((line) => `${indent}${line.trimEnd()}\n`)
    .join('');
}
