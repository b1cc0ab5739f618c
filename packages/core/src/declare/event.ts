import { QuadrilleError } from '../errors.ts';
import { pascalCase } from './names.ts';
import type { OutsideEvent } from './outside-event.ts';

/** An Avro record schema, as parsed from its `.avsc` file. */
export interface RecordSchema {
  readonly type: 'record';
  readonly name: string;
  readonly fields: readonly object[];
  readonly [attribute: string]: unknown;
}

export interface EventOptions {
  /** The longs to read and write as `bigint`: all, or those in the fields named as `Record.field`. Default: none. */
  readonly bigint?: boolean | readonly string[];
}

/** A kind of event: its name, which is also its topic, and the shape of its data. */
export interface EventType<Data = unknown> extends EventOptions {
  readonly name: string;
  readonly schema: RecordSchema;
  /** Carries `Data` for the type checker. Never set. */
  readonly types?: { readonly data: Data };
}

/** The data that events of this type carry. */
export type DataOf<Event> =
  Event extends EventType<infer Data> ? Data : Event extends OutsideEvent<infer Data> ? Data : never;

const TOPIC_NAME = /^[a-zA-Z0-9][a-zA-Z0-9._-]{0,199}$/;

/** Declares an event with no data. It needs no schema file. */
export function event(name: string): EventType<{ readonly [field: string]: never }>;
/** Declares an event whose only data is a reason, as most refusals are. It needs no schema file. */
export function event(name: string, only: 'reason'): EventType<{ readonly reason: string }>;
/** Declares an event with any data. `quadrille generate` writes these calls from `.avsc` files. */
export function event<Data>(name: string, schema: RecordSchema, options?: EventOptions): EventType<Data>;
export function event(name: string, ...given: [(RecordSchema | 'reason')?, EventOptions?]): EventType {
  requireName('event', name);
  // A schema that is undefined by mistake must not be registered as an empty one.
  if (given.length === 0) return { name, schema: recordFor(name, []) };
  const [schema, options] = given;
  if (schema && typeof schema === 'object' && !Array.isArray(schema)) return { name, schema, ...options };
  // With a default, an event that had no data can gain a reason.
  if (schema === 'reason')
    return { name, schema: recordFor(name, [{ name: 'reason', type: 'string', default: '' }]) };
  throw new QuadrilleError(
    'INVALID_DECLARATION',
    `Event "${name}" is declared with ${JSON.stringify(schema)}. Pass "reason", an Avro record, or nothing. For other fields, write "${name}.avsc" and run "quadrille generate".`,
  );
}

/** This text is registered, so it must never change. */
function recordFor(eventName: string, fields: readonly object[]): RecordSchema {
  return { type: 'record', name: pascalCase(eventName), fields };
}

/** Names end up in topics, consumer groups and metric labels, so all follow Kafka's rule. */
export function requireName(kind: string, name: string): void {
  if (typeof name === 'string' && TOPIC_NAME.test(name)) return;
  throw new QuadrilleError(
    'INVALID_DECLARATION',
    `${JSON.stringify(name)} is not a valid ${kind} name. Use up to 200 letters, digits, ".", "_" or "-", starting with a letter or digit.`,
  );
}
