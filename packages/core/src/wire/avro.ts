import { createHash } from 'node:crypto';
import type avro from 'avsc';
import type { EventType } from '../declare/event.ts';
import { isOutsideFormat } from '../declare/outside-event.ts';
import { messageOf, QuadrilleError } from '../errors.ts';
import { explain } from './avro/compatibility.ts';
import { fromAvro, Unresolvable } from './avro/from-avro.ts';
import { corrupt, guard } from './avro/guard.ts';
import { layoutOf } from './avro/layout.ts';
import { asOutside, InvalidSchema, parseSchema } from './avro/parse.ts';
import type { Shape } from './avro/shape.ts';
import { Misfit, toAvro } from './avro/to-avro.ts';
import { validate } from './avro/validate.ts';
import { type Encoded, UnreadableRecord } from './codec.ts';

type Read = (body: Buffer) => unknown;

interface Compiled {
  readonly shape: Shape;
  readonly type: avro.Type;
}

interface EventCodec extends Compiled {
  readonly text: string;
  readonly reference: string;
  /** By the writer's schema text. */
  readonly readers: Map<string, Read>;
}

const codecs = new WeakMap<EventType, EventCodec>();
// Grows only with the schemas that a registry or our own tables hold, never with records.
const writers = new Map<string, Compiled & { readonly read: Read }>();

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

/** Throws `UnreadableRecord`. */
export function writtenShapeOf(writerText: string): Shape {
  return writerOf(writerText).shape;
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
  const { readers, shape } = codecOf(event);
  let read = readers.get(writerText);
  if (!read) readers.set(writerText, (read = readerOf(event.name, shape, writerOf(writerText))));
  return read(body) as Data;
}

/** Reads a body as its writer saw it, with a `bigint` for a long that no number holds. Throws `UnreadableRecord`. */
export function decodeAny(writerText: string, body: Buffer): unknown {
  return writerOf(writerText).read(body);
}

function readerOf(name: string, reader: Shape, writer: Compiled): Read {
  const read = fromAvro(reader, writer.shape);
  return (body) => {
    guard(writer.shape, body);
    try {
      return read(writer.type.fromBuffer(body));
    } catch (cause) {
      if (!(cause instanceof Unresolvable)) throw corrupt(messageOf(cause), cause);
      const { conflict } = cause;
      const why = explain(conflict, "this service's schema", "the writer's schema");
      const message = `The record cannot be read as "${name}": ${why}.`;
      const isOtherType = !conflict.path && (conflict.kind === 'name' || conflict.kind === 'branch');
      throw new UnreadableRecord(isOtherType ? 'other-type' : 'incompatible-schema', message);
    }
  };
}

function writerOf(text: string): Compiled & { readonly read: Read } {
  const known = writers.get(text);
  if (known) return known;
  try {
    const compiled = compile(parseSchema(JSON.parse(text), 'as-needed'));
    const writer = { ...compiled, read: readerOf('itself', compiled.shape, compiled) };
    writers.set(text, writer);
    return writer;
  } catch (cause) {
    throw new UnreadableRecord(
      'unknown-schema',
      `The writer's schema is not valid Avro: ${reasonOf(cause)}`,
      { cause },
    );
  }
}

function codecOf(event: EventType): EventCodec {
  const known = codecs.get(event);
  if (known) return known;
  try {
    const text = JSON.stringify(event.schema);
    const shape = parseSchema(JSON.parse(text), event.bigint);
    validate(shape);
    if (isOutsideFormat(event)) asOutside(shape);
    const reference = createHash('sha256').update(text).digest('hex').slice(0, 16);
    const codec = { ...compile(shape), text, reference, readers: new Map<string, Read>() };
    codecs.set(event, codec);
    return codec;
  } catch (cause) {
    const message = `The schema of "${event.name}" is not valid Avro: ${reasonOf(cause)}`;
    throw new QuadrilleError('INVALID_DECLARATION', message, { cause });
  }
}

function compile(shape: Shape): Compiled {
  return { shape, type: layoutOf(shape) };
}

function reasonOf(error: unknown): string {
  return error instanceof InvalidSchema && error.path
    ? `in field "${error.path}", ${error.message}`
    : messageOf(error);
}
