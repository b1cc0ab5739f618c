import avro from 'avsc';
import type { Shape } from './shape.ts';

const WORD = 2 ** 32;

// avsc's own long changes the sign of some values below -2^52. This one is a number while that is exact.
const exactLong = avro.types.LongType.__with({
  fromBuffer(bytes: Buffer) {
    const value = bytes.readInt32LE(4) * WORD + bytes.readUInt32LE(0);
    return Number.isSafeInteger(value) ? value : bytes.readBigInt64LE();
  },
  toBuffer(value: number | bigint) {
    const bytes = Buffer.allocUnsafe(8);
    if (typeof value === 'bigint') {
      bytes.writeBigInt64LE(value);
    } else {
      bytes.writeUInt32LE(value >>> 0, 0);
      bytes.writeInt32LE(Math.floor(value / WORD), 4);
    }
    return bytes;
  },
  fromJSON: (value: number) => value,
  toJSON: (value: number) => value,
  isValid: (value: unknown) => typeof value === 'bigint' || Number.isSafeInteger(value),
  compare: (a: number, b: number) => Number(a > b) - Number(a < b),
}) as avro.Type;

/**
 * The type with which avsc turns values into bytes and back. It is given only what decides the bytes,
 * with a slot in place of each name, because it refuses some names and defaults that Avro allows.
 */
export function layoutOf(root: Shape): avro.Type {
  const defined = new Set<Shape>();
  const schemaOf = (shape: Shape): unknown => {
    if (defined.has(shape)) return shape.slot;
    const { kind: type, slot: name } = shape;
    if (name !== type) defined.add(shape);
    switch (shape.kind) {
      case 'record':
        return {
          type,
          name,
          fields: shape.fields.map((field) => ({ name: field.slot, type: schemaOf(field.shape) })),
        };
      case 'enum':
        // avsc takes no empty enum or union. No value has one, so a stand-in does no harm.
        return { type, name, symbols: [...shape.symbols, ''].map((_, index) => symbolSlot(index)) };
      case 'union':
        return shape.branches.length > 0 ? shape.branches.map(schemaOf) : 'null';
      case 'fixed':
        return { type, name, size: shape.size };
      case 'array':
        return { type, items: schemaOf(shape.items) };
      case 'map':
        return { type, values: schemaOf(shape.items) };
      default:
        return type === 'long' ? exactLong : type;
    }
  };
  return avro.Type.forSchema(schemaOf(root) as avro.Schema, {
    omitRecordMethods: true,
    wrapUnions: 'always',
  });
}

export function symbolSlot(index: number): string {
  return `s${index}`;
}
