import type { Shape } from '@quadrille/core/internal';
import { UsageError } from '../terminal/errors.ts';
import { mistakesIn, type Use, usesIn, warningsFor } from './review.ts';
import { placeOf, readSchemaFiles } from './schema-files.ts';
import { declareEvent, declareType, identifierOf, isDeclared } from './typescript.ts';

export interface Generated {
  readonly source: string;
  readonly events: number;
  readonly warnings: readonly string[];
}

const HEADER = `// Written by \`quadrille generate\` from the .avsc files. Edit those, and run it again.

import { event } from '@quadrille/core';`;

/** One TypeScript module for a folder of schemas. The same schemas always give the same text. */
export function generate(folder: string): Generated {
  const files = readSchemaFiles(folder);
  const uses = files.flatMap(usesIn);
  const declared = new Map<string, Use>();
  const mistakes = uses.flatMap(mistakesIn);
  for (const use of uses.filter(({ shape }) => isDeclared(shape))) {
    const earlier = declared.get(identifierOf(use.shape));
    const clash = clashOf(use, earlier);
    if (clash) mistakes.push(`${placeOf(use.file, use.path)}: ${clash}`);
    if (!earlier || !use.path) declared.set(identifierOf(use.shape), use);
  }
  if (mistakes.length > 0) throw new UsageError(mistakes.join('\n'));

  const types = [...declared.values()].map(({ shape }) => declareType(shape));
  return {
    source: `${[HEADER, ...types, ...files.map(declareEvent)].join('\n\n')}\n`,
    events: files.length,
    warnings: uses.flatMap(warningsFor),
  };
}

function clashOf({ shape, path }: Use, earlier: Use | undefined): string | undefined {
  const identifier = identifierOf(shape);
  if (identifier === 'Date' || identifier === 'Buffer') {
    return `a type named ${identifier} would hide JavaScript's own. Rename it.`;
  }
  if (!earlier) return undefined;
  if (earlier.shape.name !== shape.name) {
    return `${shape.name} and ${earlier.shape.name} of ${earlier.file} would both be ${identifier} in TypeScript. Rename one.`;
  }
  if (!path && !earlier.path)
    return `${earlier.file} also holds the record ${shape.name}. Give each event its own.`;
  if (signatureOf(earlier.shape) === signatureOf(shape)) return undefined;
  return `${shape.name} is defined differently in ${earlier.file}. Make the two the same, or rename one.`;
}

/** A definition without its documentation. The named types inside it are compared on their own. */
function signatureOf(root: Shape): string {
  return JSON.stringify(root, (key, value: unknown) => {
    const isInnerType =
      key !== '' && typeof value === 'object' && value !== null && isDeclared(value as Shape);
    return key === 'doc' ? undefined : isInnerType ? (value as Shape).name : value;
  });
}
