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
  readonly json: unknown;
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
  const schemas = sources.flatMap((source) => schemasOf(source, sources, bigint));
  return { schemas, warnings: [...warnings, ...sources.flatMap((source) => surprisesIn(source, schemas))] };
}

/** Where a file does not give one event with its own name. */
function surprisesIn({ file, tops }: Source, schemas: readonly Schema[]): string[] {
  if (tops.length === 0) return [`${file} declares no event, since it defines no record at its top.`];
  const names = schemas.flatMap((schema) => (schema.file === file && schema.event ? schema.event.name : []));
  if (names.length > 1)
    return [
      `${file} holds several records, so its events and their topics are ${names.join(', ')}. To name one yourself, move it to a file of its own.`,
    ];
  const first = schemas.find(({ event }) => event && event.name === names[0]);
  if (!first || first.file === file) return [];
  return [
    `${file} and ${first.file} both declare the event "${names[0]}", and would share its topic. Rename one, unless they are for outside events.`,
  ];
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
  return { file, tops, definitions, json };
}

function schemasOf(source: Source, sources: readonly Source[], bigint: EventType['bigint']): Schema[] {
  const { file, tops } = source;
  const standalone = (json: unknown): unknown =>
    inlineTypes(json, (name) => definitionOf(name, source, sources));
  try {
    // It declares nothing, but a mistake in it is still named.
    if (tops.length === 0) parseSchema(standalone(source.json));
    const parsed = tops.map(({ json }) => {
      // Avro writes an error as it does a record.
      const schema = standalone(
        json.type === 'error' ? { ...json, type: 'record' } : json,
      ) as EventType['schema'];
      const shape = parseSchema(schema, bigint);
      validate(shape);
      return { schema, shape, names: [...pathsIn(shape).keys()].map(({ name }) => name) };
    });
    // In a list, a type that a later one uses is only a part of it.
    const wholes = parsed.filter(
      ({ shape }, index) => !parsed.slice(index + 1).some(({ names }) => names.includes(shape.name)),
    );
    const records = wholes.filter(({ shape }) => shape.kind === 'record');
    // Each event has a topic of its own.
    const nameOf = ({ name }: Shape): string => eventNameOf(file) + (records.length > 1 ? `.${name}` : '');
    return wholes.map(({ schema, shape }) => ({
      file,
      shape,
      ...(shape.kind === 'record' && { event: event(nameOf(shape), schema) }),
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
