import avro from 'avsc';
import { type SchemaJson, type Shape, toShape } from './shape.ts';

export interface Compiled {
  readonly type: avro.Type;
  readonly shape: Shape;
}

const WORD = 2 ** 32;

// avsc's own long changes the sign of some values below -2^52. This one is exact, or throws.
const exactLong = avro.types.LongType.__with({
  fromBuffer(bytes: Buffer) {
    const value = bytes.readInt32LE(4) * WORD + bytes.readUInt32LE(0);
    if (Number.isSafeInteger(value)) return value;
    throw new RangeError(
      `the long ${bytes.readBigInt64LE()} is beyond ±(2^53 - 1), so a number cannot hold it`,
    );
  },
  toBuffer(value: number) {
    const bytes = Buffer.allocUnsafe(8);
    bytes.writeUInt32LE(value >>> 0, 0);
    bytes.writeInt32LE(Math.floor(value / WORD), 4);
    return bytes;
  },
  fromJSON: (value: number) => value,
  toJSON: (value: number) => value,
  isValid: Number.isSafeInteger,
  compare: (a: number, b: number) => Math.sign(a - b),
}) as avro.Type;

/** Throws avsc's error for a schema that is not valid. */
export function compile(schemaText: string): Compiled {
  const json: unknown = JSON.parse(schemaText);
  const type = avro.Type.forSchema(json as avro.Schema, {
    noAnonymousTypes: true,
    omitRecordMethods: true,
    // Left to itself, avsc starts to wrap a union when a branch is added. Handlers never see the wrapping.
    wrapUnions: 'always',
    typeHook: (schema) =>
      schema === 'long' || (schema as { type?: unknown }).type === 'long' ? exactLong : undefined,
  });
  return { type, shape: toShape(json as SchemaJson) };
}
