import { event, outsideEvent, participant } from '@quadrille/core';
import { declarationOf, definitionOf } from '@quadrille/core/internal/flows';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { check } from '../../src/check/check.ts';

const paid = (...fields: object[]) => event('paid', { type: 'record', name: 'Paid', fields });
const [cents, note] = [
  { name: 'cents', type: 'long' },
  { name: 'note', type: 'string' },
];
const sender = (...fields: object[]) =>
  declarationOf(definitionOf(participant('till', { publishes: [paid(...fields)] })));
function reader(...fields: object[]) {
  const books = participant('books');
  books.reaction('enter', { on: paid(...fields), run() {} });
  return declarationOf(definitionOf(books));
}

test('--against reports, once, a change that provision would refuse', () => {
  expect(
    check([sender(cents, note), reader(cents, note)], { against: [sender(cents), reader(cents)] }),
  ).toMatchObject({
    ok: false,
    findings: [
      {
        rule: 'schema-changed',
        subject: 'paid',
        message: expect.stringContaining('field "note" has no default'),
        remedy: 'Give it a default.',
      },
    ],
  });
  const asTime = { ...cents, type: { type: 'long', logicalType: 'timestamp-millis' } };
  expect(check([sender(asTime)], { against: [sender(cents)] }).ok).toBe(false);
  expect(check([sender(cents, { ...note, default: '' })], { against: [sender(cents)] }).findings).toEqual([]);
});

test("a reader's copy only has to read what is sent", () => {
  const against = [sender(cents, note), reader(cents, note)];
  expect(check([sender(cents, note), reader(cents)], { against }).findings).toEqual([]);
  expect(check([sender(cents, note), reader({ ...cents, type: 'string' })], { against }).ok).toBe(false);
  expect(check([reader(cents, note)], { against: [reader(cents)] }).findings).toContainEqual(
    expect.objectContaining({ rule: 'schema-changed', severity: 'warning' }),
  );
});

test('nothing is expected to emit an outside event', () => {
  const books = participant('books');
  books.reaction('enter', {
    on: outsideEvent('bank', { data: z.string(), keyBy: ({ data }) => data }),
    run() {},
  });
  expect(check([declarationOf(definitionOf(books))]).findings).toEqual([]);
});
