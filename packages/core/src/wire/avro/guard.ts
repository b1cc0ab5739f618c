import { UnreadableRecord } from '../codec.ts';
import { MAX_BODY_BYTES, MAX_DEPTH, MAX_VALUES } from './limits.ts';
import type { Shape } from './shape.ts';

const PROTO = Buffer.from('__proto__');

/**
 * Throws `UnreadableRecord` unless the body is exactly one value of this shape, within the limits.
 * avsc allocates for whatever count it reads, so it is given only bodies that have passed.
 */
export function guard(shape: Shape, body: Buffer): void {
  if (body.length > MAX_BODY_BYTES) throw tooLarge(`takes ${body.length} bytes`, MAX_BODY_BYTES);
  const walk = new Walk(body);
  walk.value(shape, 0);
  if (walk.remaining > 0) throw corrupt(`${walk.remaining} bytes follow its last field`);
}

class Walk {
  readonly #body: Buffer;
  #position = 0;
  #values = 0;

  constructor(body: Buffer) {
    this.#body = body;
  }

  get remaining(): number {
    return this.#body.length - this.#position;
  }

  value(shape: Shape, depth: number): void {
    switch (shape.kind) {
      case 'null':
        return;
      case 'boolean':
        if (this.#byte() > 1) throw corrupt('a boolean is neither 0 nor 1');
        return;
      case 'int':
        if (this.#unsigned() >= 2 ** 32) throw corrupt('an int has more than 32 bits');
        return;
      case 'long':
        return void this.#unsigned();
      case 'float':
        return this.#skip(4);
      case 'double':
        return this.#skip(8);
      case 'fixed':
        return this.#skip(shape.size);
      case 'bytes':
      case 'string':
        return this.#skip(this.#signed());
      case 'enum':
        return void this.#choice(shape.symbols, shape.name);
      case 'union':
        return this.value(this.#choice(shape.branches, 'a union'), depth);
      case 'record':
        this.#enter(depth, shape.fields.length);
        for (const field of shape.fields) this.value(field.shape, depth + 1);
        return;
      case 'array':
      case 'map':
        return this.#blocks(shape.items, shape.kind === 'map', depth);
    }
  }

  #blocks(items: Shape, keyed: boolean, depth: number): void {
    for (let count = this.#signed(); count !== 0; count = this.#signed()) {
      // A negative count is followed by the block's size, which avsc trusts when it skips a field.
      const end = count < 0 ? this.#signed() + this.#position : undefined;
      this.#enter(depth, Math.abs(count));
      for (let left = Math.abs(count); left > 0; left--) {
        if (keyed) this.#key();
        this.value(items, depth + 1);
      }
      if (end !== undefined && end !== this.#position)
        throw corrupt('a block is not of the size that it states');
    }
  }

  #key(): void {
    const length = this.#signed();
    this.#skip(length);
    if (length === PROTO.length && PROTO.compare(this.#body, this.#position - length, this.#position) === 0) {
      throw corrupt('a map has the key "__proto__", which would be lost');
    }
  }

  #enter(depth: number, values: number): void {
    if (depth >= MAX_DEPTH) throw tooLarge('is nested too deeply', `${MAX_DEPTH} levels`);
    this.#values += values;
    if (this.#values > MAX_VALUES)
      throw tooLarge(`counts ${this.#values} fields and items or more`, MAX_VALUES);
  }

  #choice<Option>(options: readonly Option[], owner: string): Option {
    const index = this.#signed();
    const option = options[index];
    if (option === undefined) throw corrupt(`${owner} has no choice number ${index}`);
    return option;
  }

  #signed(): number {
    const zigzag = this.#unsigned();
    return zigzag % 2 === 0 ? zigzag / 2 : -(zigzag + 1) / 2;
  }

  /** Inexact past 2^53, where every length, count and index is out of bounds anyway. */
  #unsigned(): number {
    for (let value = 0, weight = 1; ; weight *= 128) {
      const byte = this.#byte();
      if (weight === 2 ** 63 && byte > 1) throw corrupt('a number has more than 64 bits');
      value += (byte & 0x7f) * weight;
      if (byte < 0x80) return value;
    }
  }

  #byte(): number {
    const byte = this.#body[this.#position++];
    if (byte === undefined) throw corrupt('it ends before its last field');
    return byte;
  }

  #skip(length: number): void {
    if (length < 0) throw corrupt('a length is negative');
    if (length > this.remaining) throw corrupt('it ends before its last field');
    this.#position += length;
  }
}

export function corrupt(why: string, cause?: unknown): UnreadableRecord {
  return new UnreadableRecord('corrupt', `The Avro body cannot be read with its schema: ${why}.`, { cause });
}

function tooLarge(what: string, limit: number | string): UnreadableRecord {
  return new UnreadableRecord('too-large', `The Avro body ${what}; the limit is ${limit}.`);
}
