/** Reads Kafka's primitive types. Reading past the end throws; it never gives a short result. */
export class Reader {
  readonly buffer: Buffer;
  position: number;

  constructor(buffer: Buffer, position = 0) {
    this.buffer = buffer;
    this.position = position;
  }

  get remaining(): number {
    return this.buffer.length - this.position;
  }

  /** Steps over `length` bytes, and gives the position of the first. */
  skip(length: number): number {
    if (length < 0 || length > this.remaining) {
      throw new RangeError(`a field claims ${length} bytes where ${this.remaining} are left`);
    }
    const start = this.position;
    this.position += length;
    return start;
  }

  int16(): number {
    return this.buffer.readInt16BE(this.skip(2));
  }

  int32(): number {
    return this.buffer.readInt32BE(this.skip(4));
  }

  /** Exact up to 2^53, which no offset or timestamp reaches. */
  int64(): number {
    return this.int32() * 2 ** 32 + (this.int32() >>> 0);
  }

  /** Zigzag, for both `varint` and `varlong`. */
  varint(): number {
    let byte = this.buffer[this.skip(1)] ?? 0;
    const negative = (byte & 1) === 1;
    let magnitude = (byte & 0x7f) >> 1;
    for (let scale = 64; byte >= 0x80; scale *= 128) {
      if (scale > 2 ** 62) throw new RangeError('a number runs past ten bytes');
      byte = this.buffer[this.skip(1)] ?? 0;
      magnitude += (byte & 0x7f) * scale;
    }
    return negative ? -magnitude - 1 : magnitude;
  }

  /** A view, not a copy. A length of -1 stands for null. */
  bytes(length: number): Buffer | null {
    return length === -1 ? null : this.buffer.subarray(this.skip(length), this.position);
  }

  string(): string {
    return this.buffer.toString('utf8', this.skip(this.int16()), this.position);
  }

  array<Item>(item: () => Item): Item[] {
    const items: Item[] = [];
    for (let left = this.int32(); left > 0; left--) items.push(item());
    return items;
  }
}
