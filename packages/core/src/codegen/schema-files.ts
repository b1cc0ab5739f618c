import { basename } from 'node:path';
import { event, type EventType } from '../declare/event.ts';
import { messageOf, QuadrilleError } from '../errors.ts';
import { definitionsIn, inlineTypes, type NamedType } from '../wire/avro/inline.ts';
import { InvalidSchema, parseSchema } from '../wire/avro/parse.ts';
import { pathsIn, type Shape } from '../wire/avro/shape.ts';
import { validate } from '../wire/avro/validate.ts';
import { depthOf } from './paths.ts';

export interface SchemaFolder {
  /** Paths inside the folder, with "/", the folder's own first. */
  readonly files: readonly string[];
  /** A file's JSON, with its keys in their order, which is part of the text that is registered. */
  read(file: string): unknown;
}

/** What a file holds at its top: an event's record, or an enum or a fixed for other files to use. */
export interface Schema {
  /** Its path in the folder. */
  readonly file: string;
  readonly shape: Shape;
  readonly event?: EventType;
}

interface Source {
  readonly file: string;
  /** One, unless the file is a list. */
  readonly tops: readonly NamedType[];
  readonly definitions: readonly NamedType[];
}

export function readSchemas(
  folder: SchemaFolder,
  bigint: EventType['bigint'],
): { schemas: Schema[]; warnings: string[] } {
  const warnings: string[] = [];
  const sources: Source[] = [];
  for (const file of folder.files) {
    const above = sources.find(
      (other) => eventNameOf(other.file) === eventNameOf(file) && depthOf(other.file) < depthOf(file),
    );
    if (above)
      warnings.push(
        `${file} is left out, since ${above.file} declares the same event. Rename it if it is another.`,
      );
    else sources.push(readSource(folder, file));
  }
  return { schemas: sources.flatMap((source) => schemasOf(source, sources, bigint)), warnings };
}

export function placeOf(file: string, path: string | undefined): string {
  return path ? `${file}, field "${path}"` : file;
}

export function eventNameOf(file: string): string {
  return basename(file).replace(/\.avsc$/i, '');
}

function readSource(folder: SchemaFolder, file: string): Source {
  const json = folder.read(file);
  const definitions = definitionsIn(json);
  const tops = definitions.filter((definition) => [json].flat().includes(definition.json));
  if (tops.length > 0) return { file, tops, definitions };
  throw new QuadrilleError(
    'INVALID_DECLARATION',
    `${file}: an event's schema must have "type": "record", a "name" and a list of "fields".`,
  );
}

function schemasOf(source: Source, sources: readonly Source[], bigint: EventType['bigint']): Schema[] {
  const { file, tops } = source;
  try {
    const parsed = tops.map(({ json }) => {
      const schema = inlineTypes(json, (name) => definitionOf(name, source, sources)) as EventType['schema'];
      const shape = parseSchema(schema, bigint);
      validate(shape);
      return { schema, shape, names: [...pathsIn(shape).keys()].map(({ name }) => name) };
    });
    // In a list, a type that a later one uses is only a part of it.
    return parsed
      .filter(({ shape }, index) => !parsed.slice(index + 1).some(({ names }) => names.includes(shape.name)))
      .map(({ schema, shape }) => ({
        file,
        shape,
        ...(shape.kind === 'record' && { event: event(eventNameOf(file), schema) }),
      }));
  } catch (cause) {
    const message =
      cause instanceof InvalidSchema
        ? `${placeOf(file, cause.path)}: ${cause.message}`
        : `${file}: ${messageOf(cause)} Rename the file.`;
    throw new QuadrilleError('INVALID_DECLARATION', message, { cause });
  }
}

/** The file's own definition comes first, then one that is at the top of a file, then any. */
function definitionOf(name: string, user: Source, sources: readonly Source[]): NamedType | undefined {
  const among = (files: readonly Source[], part: 'tops' | 'definitions'): (NamedType & { file: string })[] =>
    files.flatMap((source) =>
      source[part].filter((type) => type.name === name).map((type) => ({ ...type, file: source.file })),
    );
  const [first, ...rest] =
    [among([user], 'definitions'), among(sources, 'tops'), among(sources, 'definitions')].find(
      (found) => found.length > 0,
    ) ?? [];
  const rival = first && rest.find((other) => essenceOf(other) !== essenceOf(first));
  if (!rival) return first;
  throw new InvalidSchema(
    '',
    `it uses ${name}, which ${first.file} and ${rival.file} define differently. Keep one definition.`,
  );
}

function essenceOf({ json }: NamedType): string {
  return JSON.stringify({ ...json, name: '' }, (key, value: unknown) =>
    key === 'doc' || key === 'namespace' ? undefined : value,
  );
}
