import { join } from 'node:path';
import { type EventType, QuadrilleError } from '@quadrille/core';
import { generateTypes } from '@quadrille/core/internal/codegen';
import { z } from 'zod';
import { readJsonFile } from '../project/json-file.ts';
import { UsageError } from '../terminal/errors.ts';
import { findSchemaFiles } from './find-files.ts';

interface Generated {
  readonly source: string;
  readonly events: number;
  readonly warnings: readonly string[];
}

/** One TypeScript module for a folder of schemas. */
export function generate(folder: string, bigint?: EventType['bigint']): Generated {
  const { files, warnings } = findSchemaFiles(folder);
  if (files.length === 0) {
    const advice = `${folder} has no .avsc file. Add one for each event that has data, such as "invoice.sent.avsc". If none has, remove "schemas" from the project file.`;
    throw new UsageError([...warnings, advice].join('\n'));
  }
  const read = (file: string): unknown => readJsonFile(join(folder, file), z.unknown(), 'the schema');
  try {
    const generated = generateTypes({ files, read }, bigint);
    return { ...generated, events: generated.events.length, warnings: [...warnings, ...generated.warnings] };
  } catch (cause) {
    throw cause instanceof QuadrilleError ? new UsageError(cause.message, { cause }) : cause;
  }
}
