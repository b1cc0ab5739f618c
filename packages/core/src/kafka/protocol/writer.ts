/** The bytes that `Writer.varint` takes for a length or a count. */
export function varintSize(value: number): number {
  if (value < 64) return 1;
  return Math.ceil((33 - Math.clz32(value)) / 7);
}

/** Writes Kafka's primitive types into one buffer, whose size the caller has worked out. */
export class Writer {
  readonly buffer: Buffer;
  position = 0;

  constructor(capacity: number) {
    this.buffer = Buffer.allocUnsafe(capacity);
  }

  int8(value: number): this {
    this.position = this.buffer.writeInt8(value, this.position);
    return this;
  }

  int16(value: number): this {
    this.position = this.buffer.writeInt16BE(value, this.position);
    return this;
  }

  int32(value: number): this {
    this.position = this.buffer.writeInt32BE(value, this.position);
    return this;
  }

  int64(value: number): this {
    return this.int32(Math.floor(value / 2 ** 32)).int32(value | 0);
  }

  varint(value: number): this {
    let rest = ((value << 1) ^ (value >> 31)) >>> 0;
    for (; rest >= 0x80; rest >>>= 7) this.buffer[this.position++] = rest | 0x80;
    this.buffer[this.position++] = rest;
    return this;
  }

  string(text: string): this {
    return this.int16(Buffer.byteLength(text)).raw(text);
  }

  raw(data: string | Buffer): this {
    if (typeof data === 'string') this.position += this.buffer.write(data, this.position);
    else {
      this.buffer.set(data, this.position);
      this.position += data.length;
    }
    return this;
  }

  written(): Buffer {
    return this.buffer.subarray(0, this.position);
  }
}
