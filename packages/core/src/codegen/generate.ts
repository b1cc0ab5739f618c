import type { EventType } from '../declare/event.ts';
import { capitalised, pascalCase } from '../declare/names.ts';
import { QuadrilleError } from '../errors.ts';
import { namesField } from '../wire/avro/parse.ts';
import { pathsIn, type Shape, shortName } from '../wire/avro/shape.ts';
import { type Claim, identifiersFor } from './identifiers.ts';
import { warningsFor } from './review.ts';
import { eventNameOf, readSchemas, type Schema, type SchemaFolder } from './schema-files.ts';
import { comment, definitionOf, isDeclared, type Naming } from './typescript.ts';

export interface Generated {
  readonly source: string;
  /** Each with the constant that the module exports for it. */
  readonly events: readonly { readonly name: string; readonly constant: string; readonly shape: Shape }[];
  readonly warnings: readonly string[];
}

type Bigint = EventType['bigint'];

/** A record or an enum. Files that define it alike share it. */
interface DeclaredType extends Claim {
  shape: Shape;
}

const HEADER = `// Written by \`quadrille generate\` from the .avsc files. Edit those, and run it again.

import { event } from '@quadrille/core';`;

/** One TypeScript module for a folder of schemas. The same schemas always give the same text. */
export function generateTypes(folder: SchemaFolder, bigint?: Bigint): Generated {
  const { schemas, warnings } = readSchemas(folder, bigint);
  const unknown =
    typeof bigint === 'object' &&
    bigint.find((wanted) => !schemas.some(({ shape }) => hasField(shape, wanted)));
  if (unknown)
    throw new QuadrilleError(
      'INVALID_CONFIGURATION',
      `"schemas.bigint" names "${unknown}", which no schema has. Write it as "Record.field".`,
    );

  const typeOf = typesIn(schemas);
  const types = identifiersFor([...new Set(typeOf.values())]);
  const naming: Naming = (shape) => types.get(typeOf.get(shape) as DeclaredType) ?? 'never';
  const declarations = [...types].map(
    ([{ shape }, name]) => `${comment(shape.doc)}export type ${name} = ${definitionOf(shape, naming)};`,
  );
  const constants = identifiersFor(
    schemas.flatMap(({ file, shape, event }) => {
      if (!event) return [];
      const names = [naming(shape), pascalCase(event.name), pascalCase(event.name) + naming(shape)];
      return [{ file, shape, event, names }];
    }),
  );
  const events = [...constants].map(([{ shape, event }, name]) => {
    const schema = JSON.stringify(event.schema, null, 2) + optionsOf(shape, bigint);
    return `${comment(shape.doc)}export const ${name} = event<${naming(shape)}>('${event.name}', ${schema});`;
  });
  return {
    source: `${[HEADER, ...declarations, ...events].join('\n\n')}\n`,
    events: [...constants].map(([{ shape, event }, constant]) => ({ name: event.name, constant, shape })),
    warnings: [...warnings, ...schemas.flatMap(warningsFor), ...rivalsAmong(types)],
  };
}

function typesIn(schemas: readonly Schema[]): Map<Shape, DeclaredType> {
  const bySignature = new Map<string, DeclaredType>();
  const byShape = new Map<Shape, DeclaredType>();
  for (const { file, shape: root } of schemas) {
    for (const shape of declaredIn(root)) {
      const signature = declaredIn(shape)
        .map(
          (inner) =>
            inner.name +
            definitionOf(
              inner,
              ({ name }) => name,
              () => '',
            ),
        )
        .join();
      const short = capitalised(shortName(shape.name));
      const type = bySignature.get(signature) ?? {
        file,
        shape,
        names: [short, pascalCase(shape.name), pascalCase(eventNameOf(file)) + short],
      };
      // The type's own file has the documentation to show.
      if (shape === root) type.shape = shape;
      bySignature.set(signature, type);
      byShape.set(shape, type);
    }
  }
  return byShape;
}

function declaredIn(shape: Shape): Shape[] {
  return [...pathsIn(shape).keys()].filter(isDeclared);
}

function rivalsAmong(types: ReadonlyMap<DeclaredType, string>): string[] {
  return [...types].flatMap(([type, name]) => {
    const first = [...types.keys()].find(({ shape }) => shape.name === type.shape.name);
    if (!first || first === type) return [];
    return `${type.file}: ${type.shape.name} is defined differently in ${first.file}, so the two are ${name} and ${types.get(first)} in TypeScript.`;
  });
}

function optionsOf(shape: Shape, bigint: Bigint): string {
  const own = typeof bigint === 'object' ? bigint.filter((wanted) => hasField(shape, wanted)) : bigint;
  return own === true || (own && own.length > 0) ? `, { bigint: ${JSON.stringify(own)} }` : '';
}

function hasField(root: Shape, wanted: string): boolean {
  return declaredIn(root).some(
    (shape) => shape.kind === 'record' && shape.fields.some(({ name }) => namesField(wanted, shape, name)),
  );
}
