import { expect, it } from 'vitest';
import { notJsonIn } from '../../src/wire/plain-json.ts';

const loop: Record<string, unknown> = {};
loop.self = loop;
const shared = { a: 1 };

it.each([
  [undefined, undefined],
  [{ a: [1, 'b', null, { c: true, d: undefined }], e: Object.create(null), f: shared, g: shared }, undefined],
  [{ at: new Date(0) }, 'input.at is a Date'],
  [{ lines: [{ cents: 1n }] }, 'input.lines[0].cents is a bigint'],
  [new Map(), 'input is a Map'],
  [[NaN], 'input[0] is NaN'],
  [[undefined], 'input[0] is undefined'],
  [{ go: () => {} }, 'input.go is a function'],
  [loop, 'input.self contains itself'],
])('names what JSON would change (%#)', (value, stray) => {
  expect(notJsonIn(value, 'input')).toBe(stray);
});
