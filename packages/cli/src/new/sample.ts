import type { generateTypes } from '@quadrille/core/internal/codegen';

type Shape = ReturnType<typeof generateTypes>['events'][number]['shape'];

/** One of these fits each logical type that is read as a string. */
const TEXTS = ['0', '2030-01-31', '00000000-0000-0000-0000-000000000000'];

/** The TypeScript for a small value of this shape. `within` are the records that it is inside. */
export function sampleOf(shape: Shape, within: readonly Shape[] = []): string {
  const { conversion } = shape;
  if (conversion?.typeScript === 'Date') return 'new Date(0)';
  if (conversion?.typeScript === 'bigint') return '0n';
  if (conversion) return `'${TEXTS.find((text) => conversion.toAvro(text) !== undefined)}'`;
  switch (shape.kind) {
    case 'null':
      return 'null';
    case 'boolean':
      return 'false';
    case 'int':
    case 'long':
    case 'float':
    case 'double':
      return '0';
    case 'string':
      return "''";
    case 'bytes':
    case 'fixed':
      return `Buffer.alloc(${shape.kind === 'fixed' ? shape.size : 0})`;
    case 'enum':
      return `'${shape.symbols[0]}'`;
    case 'array':
      return '[]';
    case 'map':
      return '{}';
    case 'union': {
      const finite = shape.branches.filter((branch) => !within.includes(branch));
      const simplest = finite.find(({ kind }) => kind !== 'record') ?? finite[0];
      return simplest ? sampleOf(simplest, within) : 'null';
    }
    case 'record': {
      const fields = shape.fields.map(
        (field) => `${field.name}: ${sampleOf(field.shape, [...within, shape])}`,
      );
      return fields.length > 0 ? `{ ${fields.join(', ')} }` : '{}';
    }
  }
}
