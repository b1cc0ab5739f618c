import { createHash } from 'node:crypto';
import type { EventType, RecordSchema } from '../declare/event.ts';
import { QuadrilleError } from '../errors.ts';
import { conflicts, explain } from './avro/compatibility.ts';
import { compile, type Compiled } from './avro/compile.ts';
import { fromAvro } from './avro/from-avro.ts';
import { corrupt, guard } from './avro/guard.ts';
import type { Shape } from './avro/shape.ts';
import { Misfit, toAvro } from './avro/to-avro.ts';
import { type Encoded, UnreadableRecord } from './codec.ts';

type Read = (body: Buffer) => unknown;

interface EventCodec extends Compiled {
  readonly text: string;
  readonly reference: string;
  /** By the writer's schema text. */
  readonly readers: Map<string, Read>;
}

const codecs = new WeakMap<RecordSchema, EventCodec>();
// Grows only with the schemas that a registry or our own tables hold, never with records.
const writers = new Map<string, Compiled>();

/** The one text under which the schema is registered and looked up: compact, with nothing left out. */
export function schemaText(event: EventType): string {
  return codecOf(event).text;
}

export function schemaReference(event: EventType): string {
  return codecOf(event).reference;
}

export function shapeOf(event: EventType): Shape {
  return codecOf(event).shape;
}

/** Throws `INVALID_EVENT` for data that does not fit the schema, or that a reader would refuse. */
export function encode(event: EventType, data: unknown): Encoded {
  const { type, shape, reference } = codecOf(event);
  try {
    const body = type.toBuffer(toAvro(shape, data));
    guard(shape, body);
    return { schema: reference, body };
  } catch (error) {
    const why =
      error instanceof Misfit
        ? `data${error.path} ${error.message}.`
        : error instanceof UnreadableRecord
          ? `${error.message} Store large data elsewhere, and send a reference to it.`
          : String(error);
    throw new QuadrilleError('INVALID_EVENT', `Cannot emit "${event.name}": ${why}`);
  }
}

/** Reads a body that any compatible version of the event wrote. Throws `UnreadableRecord`. */
export function decode<Data>(event: EventType<Data>, writerText: string, body: Buffer): Data {
  const { readers } = codecOf(event);
  let read = readers.get(writerText);
  if (!read) readers.set(writerText, (read = readerFor(event, writerText)));
  return read(body) as Data;
}

/** Reads a body as its writer saw it. Throws `UnreadableRecord`. */
export function decodeAny(writerText: string, body: Buffer): unknown {
  const writer = writerOf(writerText);
  return readGuarded(writer, writer, body);
}

function readerFor(event: EventType, writerText: string): Read {
  const reader = codecOf(event);
  if (writerText === reader.text) return (body) => readGuarded(reader, reader, body);
  const writer = writerOf(writerText);
  try {
    const [conflict] = conflicts(reader.shape, writer.shape);
    if (conflict) throw new Error(explain(conflict, "this service's schema", "the writer's schema"));
    const resolver = reader.type.createResolver(writer.type);
    return (body) => readGuarded(reader, writer, body, resolver);
  } catch (cause) {
    const message = `The record cannot be read as "${event.name}": ${(cause as Error).message}.`;
    throw new UnreadableRecord('incompatible-schema', message, { cause });
  }
}

function readGuarded(reader: Compiled, writer: Compiled, body: Buffer, resolver?: object): unknown {
  guard(writer.shape, body);
  try {
    return fromAvro(reader.shape, reader.type.fromBuffer(body, resolver));
  } catch (cause) {
    throw corrupt((cause as Error).message, cause);
  }
}

function writerOf(text: string): Compiled {
  try {
    let writer = writers.get(text);
    if (!writer) writers.set(text, (writer = compile(text)));
    return writer;
  } catch (cause) {
    const message = `The writer's schema is not valid, self-contained Avro: ${(cause as Error).message}.`;
    throw new UnreadableRecord('unknown-schema', message, { cause });
  }
}

function codecOf({ name, schema }: EventType): EventCodec {
  const known = codecs.get(schema);
  if (known) return known;
  try {
    const text = JSON.stringify(schema);
    const reference = createHash('sha256').update(text).digest('hex').slice(0, 16);
    const codec = { ...compile(text), text, reference, readers: new Map<string, Read>() };
    codecs.set(schema, codec);
    return codec;
  } catch (cause) {
    const message = `The schema of "${name}" is not valid Avro: ${(cause as Error).message}.`;
    throw new QuadrilleError('INVALID_DECLARATION', message, { cause });
  }
}
