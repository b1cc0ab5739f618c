import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { messageOf, UsageError } from '../terminal/errors.ts';

/** Reads a JSON file that a person may have written. `what` names it in errors, and `otherwise` is another remedy. */
export function readJsonFile<T>(file: string, shape: z.ZodType<T>, what: string, otherwise?: string): T {
  let json: unknown;
  try {
    json = JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(file)));
  } catch (error) {
    throw new UsageError(`Cannot read ${what} ${file} as JSON in UTF-8: ${messageOf(error)}`, {
      cause: error,
    });
  }
  const parsed = shape.safeParse(json);
  if (parsed.success) return parsed.data;
  throw new UsageError(
    `Mend ${what} ${file}:\n${z.prettifyError(parsed.error)}${otherwise ? `\n${otherwise}` : ''}`,
  );
}
