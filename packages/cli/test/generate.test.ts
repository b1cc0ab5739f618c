import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { generate } from '../src/generate/generate.ts';
import { folderWith, quadrille, ROOT } from './quadrille.ts';

const record = (name: string, fields: object, more = {}) => ({
  type: 'record',
  name,
  ...more,
  fields: Object.entries(fields).map(([name, type]) => ({ name, type })),
});
const logical = (type: string, logicalType: string, more = {}) => ({ type, logicalType, ...more });
const Line = record('billing.Line', { sku: 'string' });
const config = { schemas: { folder: '.', generated: 'src/events.generated.ts' } };

const InvoiceSent = record(
  'InvoiceSent',
  {
    id: logical('string', 'uuid'),
    at: logical('long', 'timestamp-millis'),
    due: logical('int', 'date'),
    rate: logical('bytes', 'decimal', { precision: 5, scale: 2 }),
    cents: 'long',
    paid: 'boolean',
    digest: { type: 'fixed', name: 'Digest', size: 2 },
    note: ['null', 'string'],
    kind: { type: 'enum', name: 'Kind', symbols: ['UNKNOWN', 'PAPER'], default: 'UNKNOWN' },
    lines: { type: 'array', items: Line },
    grid: { type: 'array', items: { type: 'array', items: ['null', 'int'] } },
    byName: { type: 'map', values: 'Line' },
    replaces: ['null', 'InvoiceSent'],
  },
  { namespace: 'billing', doc: 'An invoice went out.\nIt ends no */ comment.' },
);

test('the module gives each field its type, and passes the compiler and the linter', () => {
  const folder = folderWith({
    'invoice.sent.avsc': InvoiceSent,
    'invoice.voided.avsc': record('InvoiceVoided', { line: { ...Line, doc: 'Told otherwise.' } }),
    'invoice.seen.avsc': record('InvoiceSeen', {}),
    'package.json': { type: 'module' },
    'tsconfig.json': { extends: join(ROOT, 'tsconfig.base.json'), compilerOptions: { noEmit: true } },
    'use.ts': `import type { DataOf } from '@quadrille/core';
      import { InvoiceSent } from './events.ts';
      export const at = (data: DataOf<typeof InvoiceSent>): Date => data.at;`,
  });
  const { source, events, warnings } = generate(folder);
  expect({ events, warnings }).toEqual({ events: 3, warnings: [] });
  expect(source.match(/export type Line /g)).toHaveLength(1);
  expect(source).toContain(`/**
 * An invoice went out.
 * It ends no *\\/ comment.
 */
export type InvoiceSent = {
  readonly id: string;
  readonly at: Date;
  readonly due: string;
  readonly rate: string;
  readonly cents: number;
  readonly paid: boolean;
  readonly digest: Buffer;
  readonly note: string | null;
  readonly kind: Kind;
  readonly lines: readonly Line[];
  readonly grid: readonly (readonly (number | null)[])[];
  readonly byName: { readonly [key: string]: Line };
  readonly replaces: InvoiceSent | null;
};`);

  writeFileSync(join(folder, 'events.ts'), source);
  const run = (tool: string, ...args: string[]) =>
    spawnSync(join(ROOT, 'node_modules/.bin', tool), args, { cwd: folder, encoding: 'utf8' });
  expect(run('tsc', '-p', '.')).toMatchObject({ status: 0, stdout: '' });
  expect(run('oxlint', '--deny-warnings', '-c', join(ROOT, '.oxlintrc.json'), 'events.ts')).toMatchObject({
    status: 0,
  });
}, 30_000);

test('a byte order mark, CRLF, indentation and hidden files change nothing', () => {
  const saved = `\uFEFF${JSON.stringify(InvoiceSent, null, '\t').replaceAll('\n', '\r\n')}\r\n`;
  expect(generate(folderWith({ 'invoice.sent.avsc': saved, '._invoice.sent.avsc': '\0' }))).toEqual(
    generate(folderWith({ 'invoice.sent.avsc': InvoiceSent })),
  );
});

describe('a mistake is named with its file, its field and its remedy', () => {
  const nested = (type: unknown) =>
    record('A', { id: 'string', lines: { type: 'array', items: record('B', { x: type }) } });
  test.each<[string, Record<string, string | object>, RegExp]>([
    ['no files', {}, /has no \.avsc file/],
    ['broken JSON', { 'a.avsc': '{"type": ' }, /a\.avsc as JSON/],
    [
      'another encoding',
      { 'a.avsc': Buffer.from(JSON.stringify({ ...Line, doc: 'Orléans' }), 'latin1') },
      /a\.avsc as JSON in UTF-8/,
    ],
    ['no record', { 'a.avsc': '"string"' }, /a\.avsc: .*"type": "record"/],
    ['a bad file name', { 'a b.avsc': Line }, /a b\.avsc: .*Rename the file/],
    [
      'an unknown type',
      { 'a.avsc': nested('strng') },
      /a\.avsc, field "lines\[\]\.x": .*strng.*defined earlier/,
    ],
    [
      'a default that does not fit',
      { 'a.avsc': { ...Line, fields: [{ name: 'note', type: ['string', 'null'], default: null }] } },
      /a\.avsc, field "note": .*its first branch/,
    ],
    [
      'an enum with no default',
      { 'a.avsc': nested({ type: 'enum', name: 'E', symbols: ['X'] }) },
      /"lines\[\]\.x": the enum E has no default/,
    ],
    ['nanoseconds', { 'a.avsc': nested(logical('long', 'timestamp-nanos')) }, /Use timestamp-micros/],
    ['branches that read as each other', { 'a.avsc': nested(['string', 'bytes']) }, /string and bytes/],
    ['one record for two events', { 'a.avsc': Line, 'b.avsc': Line }, /b\.avsc: a\.avsc also holds/],
    [
      'two definitions',
      { 'a.avsc': nested('int'), 'b.avsc': record('C', { b: record('B', { x: 'long' }) }) },
      /b\.avsc, field "b": B is defined differently in a\.avsc/,
    ],
    [
      'one name in two namespaces',
      { 'a.avsc': Line, 'b.avsc': record('other.Line', {}) },
      /would both be Line/,
    ],
    ['a name that JavaScript has', { 'a.avsc': nested(record('Date', {})) }, /would hide/],
  ])('%s', (_, files, message) => {
    expect(() => generate(folderWith(files))).toThrow(message);
  });

  test('a misspelt logical type is a warning', () => {
    const { warnings } = generate(folderWith({ 'a.avsc': nested(logical('long', 'timestamp-milis')) }));
    expect(warnings).toEqual([
      expect.stringMatching(/"lines\[\]\.x": the logical type timestamp-milis is unknown/),
    ]);
  });
});

test('--check fails until the module is written, and again when a schema changes', async () => {
  const cwd = folderWith({ 'quadrille.config.json': config, 'a.avsc': Line });
  const module = join(cwd, config.schemas.generated);
  const stale = { code: 1, stderr: expect.stringContaining('Run "quadrille generate"') };
  expect(await quadrille(['generate', '--check'], { cwd })).toMatchObject(stale);
  expect(await quadrille(['generate'], { cwd })).toMatchObject({ code: 0 });

  const withCrlf = readFileSync(module, 'utf8').replaceAll('\n', '\r\n');
  writeFileSync(module, withCrlf);
  expect(await quadrille(['generate', '--check'], { cwd })).toMatchObject({ code: 0 });

  writeFileSync(join(cwd, 'a.avsc'), JSON.stringify({ ...Line, doc: 'New.' }));
  expect(await quadrille(['generate', '--check'], { cwd })).toMatchObject(stale);
  expect(readFileSync(module, 'utf8')).toBe(withCrlf);
}, 30_000);

test("this repository's generated events are fresh", async () => {
  expect(await quadrille(['generate', '--check'])).toMatchObject({ code: 0, stderr: '' });
});
