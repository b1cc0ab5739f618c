import type { Shape } from '@quadrille/core/internal';
import type { SchemaFile } from './schema-files.ts';

export function isDeclared(shape: Shape): boolean {
  return shape.kind === 'record' || shape.kind === 'enum';
}

/** Without its namespace, and with a capital, so that it is never a keyword. */
export function identifierOf({ name }: Shape): string {
  return name.slice(name.lastIndexOf('.') + 1).replace(/^./, (first) => first.toUpperCase());
}

export function declareType(shape: Shape): string {
  return `${comment(shape.doc)}export type ${identifierOf(shape)} = ${definitionOf(shape)};`;
}

export function declareEvent({ event, shape }: SchemaFile): string {
  const name = identifierOf(shape);
  const schema = JSON.stringify(event.schema, null, 2);
  return `${comment(shape.doc)}export const ${name} = event<${name}>('${event.name}', ${schema});`;
}

function definitionOf(shape: Shape): string {
  if (shape.kind === 'enum') return shape.symbols.map((symbol) => `'${symbol}'`).join(' | ');
  if (shape.kind !== 'record' || shape.fields.length === 0) return '{ readonly [field: string]: never }';
  const fields = shape.fields.map(
    (field) => `${comment(field.doc, '  ')}  readonly ${field.name}: ${typeOf(field.shape)};\n`,
  );
  return `{\n${fields.join('')}}`;
}

function typeOf(shape: Shape): string {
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
      return identifierOf(shape);
    case 'union': {
      const nullLast = shape.branches.toSorted(
        (a, b) => Number(a.kind === 'null') - Number(b.kind === 'null'),
      );
      return [...new Set(nullLast.map(typeOf))].join(' | ');
    }
    case 'map':
      return `{ readonly [key: string]: ${typeOf(shape.items)} }`;
    case 'array': {
      const item = typeOf(shape.items);
      return /^\w+$/.test(item) ? `readonly ${item}[]` : `readonly (${item})[]`;
    }
  }
}

function comment(doc: unknown, indent = ''): string {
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
