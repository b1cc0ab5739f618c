import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { event, type EventType } from '@quadrille/core';
import { type RecordShape, shapeOf } from '@quadrille/core/internal';
import { z } from 'zod';
import { readJsonFile } from '../project/json-file.ts';
import { messageOf, UsageError } from '../terminal/errors.ts';

export interface SchemaFile {
  /** Its name in the folder. */
  readonly file: string;
  readonly event: EventType;
  readonly shape: RecordShape;
}

const record = z.object({ type: z.literal('record'), name: z.string(), fields: z.array(z.object({})) });

const REMEDIES: readonly (readonly [RegExp, string])[] = [
  [/^(undefined type name|unknown type)/, 'Use an Avro type, or one defined earlier in the same file.'],
  [/^duplicate type name/, 'Define it once, and refer to it by name after that.'],
  [/default/, "A default must fit the field's type; in a union, its first branch."],
];

/** Every `<event name>.avsc` in the folder, in an order that is the same on every machine. */
export function readSchemaFiles(folder: string): SchemaFile[] {
  // Editors and archivers leave hidden files with the same ending.
  const files = readdirSync(folder).filter((file) => /^[^.].*\.avsc$/.test(file));
  if (files.length > 0) return files.sort().map((file) => readSchemaFile(folder, file));
  throw new UsageError(`${folder} has no .avsc file. Add one for each event, such as "invoice.sent.avsc".`);
}

function readSchemaFile(folder: string, file: string): SchemaFile {
  // Not parsed into a copy: the order of its keys is part of the text that is registered.
  const json = readJsonFile(join(folder, file), z.unknown(), 'the schema');
  if (!record.safeParse(json).success) {
    throw new UsageError(
      `${file}: an event's schema must have "type": "record", a "name" and a list of "fields".`,
    );
  }
  const schema = json as EventType['schema'];
  try {
    const declared = event(basename(file, '.avsc'), schema);
    return { file, event: declared, shape: shapeOf(declared) as RecordShape };
  } catch (error) {
    const { cause } = error as Error;
    if (!cause) throw new UsageError(`${file}: ${messageOf(error)} Rename the file.`);
    const why = messageOf(cause);
    const remedy = REMEDIES.find(([pattern]) => pattern.test(why))?.[1] ?? "Mend it by Avro's specification.";
    throw new UsageError(`${placeOf(file, faultyField(schema))}: ${why}. ${remedy}`, { cause });
  }
}

export function placeOf(file: string, path: string | undefined): string {
  return path ? `${file}, field "${path}"` : file;
}

/** avsc does not say where a schema is wrong, so this adds one field after another until it is. */
function faultyField(schema: EventType['schema']): string | undefined {
  for (let limit = 0; ; limit++) {
    const kept: string[] = [];
    try {
      shapeOf({ name: '', schema: firstFields(schema, '', limit, kept) as EventType['schema'] });
    } catch {
      return kept.at(-1);
    }
    if (kept.length < limit) return undefined;
  }
}

function firstFields(json: unknown, path: string, limit: number, kept: string[]): unknown {
  if (Array.isArray(json)) return json.map((branch) => firstFields(branch, path, limit, kept));
  if (typeof json !== 'object' || json === null) return json;
  const copy: Record<string, unknown> = { ...json };
  for (const key of ['items', 'values']) copy[key] = firstFields(copy[key], `${path}[]`, limit, kept);
  if (!Array.isArray(copy.fields)) return copy;
  copy.fields = copy.fields.flatMap((field: { name?: string; type?: unknown } | null) => {
    if (kept.length >= limit) return [];
    const at = path ? `${path}.${field?.name}` : `${field?.name}`;
    kept.push(at);
    return { ...field, type: firstFields(field?.type, at, limit, kept) };
  });
  return copy;
}
