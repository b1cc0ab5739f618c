/** An Avro body with the reference of the schema that wrote it. */
export interface Encoded {
  /** A hash of the schema's compact text. It needs no registry, so it can be stored during an outage. */
  readonly schema: string;
  readonly body: Buffer;
}

const UNREADABLE_KINDS = [
  'no-key',
  'bad-key',
  'no-value',
  'not-avro',
  'unknown-schema',
  'incompatible-schema',
  'other-type',
  'corrupt',
  'too-large',
] as const;
export type UnreadableKind = (typeof UNREADABLE_KINDS)[number];

/** Whether the kind of a cause blames the record. */
export function isUnreadableKind(kind: string): boolean {
  return UNREADABLE_KINDS.some((each) => each === kind);
}

/** The record itself is at fault, so trying again cannot help. An outage is never reported this way. */
export class UnreadableRecord extends Error {
  override readonly name: string = 'UnreadableRecord';
  readonly kind: UnreadableKind;

  constructor(kind: UnreadableKind, message: string, options?: ErrorOptions) {
    super(message, options);
    this.kind = kind;
  }
}

/** The registry's number for a schema, or its GUID. */
export type SchemaId = number | string;

/** Where schema ids come from. Both methods cache, and throw `Unavailable` during an outage. */
export interface SchemaRegistry {
  /** Never registers. Throws `NOT_PROVISIONED` when the subject lacks this exact text. */
  idOf(subject: string, schemaText: string): Promise<number>;
  /** The text stands alone. Throws `UnreadableRecord` when the registry answers that it has no such Avro schema. */
  textOf(id: SchemaId): Promise<string>;
}
