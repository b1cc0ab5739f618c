import { QuadrilleError } from '../errors.ts';
import type { Handler } from './definition.ts';
import { type EventType, requireName } from './event.ts';

/** A validator of Zod, Valibot, ArkType or any other library that follows Standard Schema. */
export interface StandardSchema<Value = unknown> {
  readonly '~standard': {
    readonly validate: (value: unknown) => Validation<Value> | Promise<Validation<Value>>;
  };
}

export type Validation<Value> =
  | { readonly value: Value; readonly issues?: undefined }
  | {
      readonly issues: readonly {
        readonly message: string;
        readonly path?: readonly (PropertyKey | { readonly key: PropertyKey })[];
      }[];
    };

/** Avro, as an event that `quadrille generate` wrote, or JSON, as the validator that it must pass. */
export type Format<Value = unknown> = EventType<Value> | StandardSchema<Value>;

/** An Avro key that is one value and not a record. */
interface AvroKeys {
  readonly 'avro-string': string;
  readonly 'avro-long': bigint;
}

type KeyFormat = Format | keyof AvroKeys;
type KeyOf<Key> = Key extends keyof AvroKeys
  ? AvroKeys[Key]
  : Key extends Format<infer Value>
    ? Value
    : string | null;

export interface OutsideEventOptions<Data, Key> {
  /** How the record's value is written. */
  readonly data: Format<Data>;
  /** How the record's key is written. Default: as text, or not at all. */
  readonly key?: Key;
  /**
   * The key that Quadrille orders the event by, which handlers get as `sagaId`. It must depend on the
   * record alone. Undefined skips the record.
   */
  keyBy(this: void, record: { readonly key: KeyOf<Key>; readonly data: Data }): string | undefined;
}

/** A kind of record on a topic that another system owns. Only a reaction can take it. */
export interface OutsideEvent<Data = unknown> {
  readonly name: string;
  readonly outside: {
    readonly data: Format;
    readonly key?: Format;
    keyBy(this: void, record: { readonly key: unknown; readonly data: unknown }): unknown;
  };
  /** Carries `Data` for the type checker. Never set. */
  readonly types?: { readonly data: Data };
}

/** Declares what to read from a topic that another system owns. `provision` changes nothing of it. */
export function outsideEvent<Data, const Key extends KeyFormat | undefined = undefined>(
  topic: string,
  { data, key: given, keyBy }: OutsideEventOptions<Data, Key>,
): OutsideEvent<Data> {
  requireName('topic', topic);
  const key: KeyFormat | undefined = given;
  const format = key === 'avro-string' || key === 'avro-long' ? avroValue(topic, key) : key;
  if (isFormat(data) && (format === undefined || isFormat(format)) && typeof keyBy === 'function') {
    return { name: topic, outside: { data: marked(data), key: format && marked(format), keyBy } };
  }
  throw new QuadrilleError(
    'INVALID_DECLARATION',
    `The outside event "${topic}" needs a function "keyBy". Its "data", and its "key" if it has one, must each be a generated event or a Standard Schema.`,
  );
}

export function isOutsideEvent(event: EventType | OutsideEvent): event is OutsideEvent {
  return 'outside' in event;
}

export function isJson(format: Format): format is StandardSchema {
  return '~standard' in format;
}

export function outsideEventsOf(handler: Handler | undefined): OutsideEvent[] {
  return handler?.kind === 'reaction' ? [handler.options.on].flat().filter(isOutsideEvent) : [];
}

/** Whether this schema reads an outside event. Those are matched with their writer's more strictly. */
export function isOutsideFormat(format: EventType): boolean {
  return 'readsOutside' in format;
}

/** A copy, since the same constant may also be an ordinary event. */
function marked(format: Format): Format {
  return isJson(format) ? format : Object.assign({ readsOutside: true }, format);
}

function isFormat(format: unknown): format is Format {
  return '~standard' in Object(format) || 'schema' in Object(format);
}

/** The codec takes any Avro type. Only an event that we emit has to be a record. */
function avroValue(name: string, format: keyof AvroKeys): EventType {
  return { name, schema: format.replace('avro-', '') as never, bigint: true };
}
