import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { EventType } from '@quadrille/core';
import { describe, expect, test } from 'vitest';
import { encode } from '../../core/src/wire/avro.ts';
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
    ['no record', { 'a.avsc': { name: 'A', fields: [] } }, /a\.avsc: a type is missing/],
    ['a bad file name', { 'a b.avsc': Line }, /a b\.avsc: .*Rename the file/],
    ['an unknown type', { 'a.avsc': nested('strng') }, /a\.avsc, field "lines\[\]\.x": .*strng.*is defined/],
    [
      'a default that does not fit',
      { 'a.avsc': { ...Line, fields: [{ name: 'note', type: ['string', 'null'], default: 1 }] } },
      /a\.avsc, field "note": the default does not fit/,
    ],
    [
      'a union that holds a type twice',
      { 'a.avsc': nested(['int', 'int']) },
      /"lines\[\]\.x": a union holds int twice/,
    ],
    [
      'a name that Avro does not allow',
      { 'a.avsc': record('A', { 'first name': 'int' }) },
      /"first name" cannot be a name/,
    ],
    [
      'a type that two files define differently',
      { 'a.avsc': nested('int'), 'b.avsc': nested('long'), 'c.avsc': record('C', { b: 'B' }) },
      /c\.avsc: it uses B, which a\.avsc and b\.avsc define differently/,
    ],
  ])('%s', (_, files, message) => {
    expect(() => generate(folderWith(files))).toThrow(message);
  });

  test.each<[string, Record<string, string | object>, RegExp]>([
    [
      'a misspelt logical type',
      { 'a.avsc': nested(logical('long', 'timestamp-milis')) },
      /"lines\[\]\.x": the logical type timestamp-milis is unknown/,
    ],
    [
      'a logical type beside its type',
      { 'a.avsc': { ...Line, fields: [{ name: 'at', type: 'long', logicalType: 'timestamp-millis' }] } },
      /stands beside the type of the field "at"/,
    ],
    [
      'an enum with no default',
      { 'a.avsc': nested({ type: 'enum', name: 'E', symbols: ['X'] }) },
      /"lines\[\]\.x": the enum E has no default/,
    ],
    [
      "Debezium's nanoseconds",
      { 'a.avsc': nested({ type: 'long', 'connect.name': 'io.debezium.time.NanoTimestamp' }) },
      /schemas\.bigint/,
    ],
    [
      'two definitions',
      { 'a.avsc': nested('int'), 'b.avsc': record('C', { b: record('B', { x: 'string' }) }) },
      /b\.avsc: B is defined differently in a\.avsc/,
    ],
    ['a key that is a string', { 'a.avsc': Line, 'a-key.avsc': '"string"' }, /a-key\.avsc declares no event/],
    ['an array', { 'a.avsc': { type: 'array', items: Line } }, /a\.avsc declares no event/],
    ['a list of names', { 'a.avsc': Line, 'all.avsc': ['billing.Line'] }, /all\.avsc declares no event/],
    [
      'one file name in two folders',
      { 'orders/value.avsc': Line, 'users/value.avsc': record('User', {}) },
      /users\/value\.avsc and orders\/value\.avsc both declare the event "value"/,
    ],
    [
      "a decimal's default in digits",
      {
        'a.avsc': {
          ...Line,
          fields: [
            { name: 'fee', type: logical('bytes', 'decimal', { precision: 12, scale: 2 }), default: '2.56' },
          ],
        },
      },
      /the decimal "fee" is read as bytes.*write "\\u0001\\u0000"/,
    ],
    ['a file in IDL', { 'a.avsc': Line, 'b.avdl': '' }, /b\.avdl is left out/],
    [
      'a schema named .json',
      { 'a.avsc': Line, 'b.json': Line, 'package.json': { type: 'module' } },
      /b\.json is left out/,
    ],
    ['an old copy in a subfolder', { 'a.avsc': Line, 'old/a.avsc': '{' }, /old\/a\.avsc is left out/],
  ])('%s is only a warning', (_, files, message) => {
    expect(generate(folderWith(files)).warnings).toEqual([expect.stringMatching(message)]);
  });
});

test('folders as people have them give a module that compiles, and whose events stand alone', async () => {
  const change = (namespace: string) =>
    record('Change', { id: 'long', at: logical('long', 'timestamp-nanos') }, { namespace });
  const moves = ['Inflow', 'Outflow'].map((name) => record(name, { cents: 'long' }));
  const folder = folderWith({
    'a.avsc': Line,
    'b.avsc': Line,
    'common/colour.avsc': { type: 'enum', name: 'paint.Colour', symbols: ['RED'], default: 'RED' },
    'common/can.avsc': record('Can', { colour: 'Colour' }, { namespace: 'paint' }),
    'db.towns.avsc': change('db.towns'),
    'db.roads.avsc': change('db.roads'),
    'entry.avsc': [
      ...moves,
      record('Entry', {
        move: ['Inflow', 'Outflow'],
        n: ['int', 'double'],
        can: 'paint.Can',
        colour: 'paint.Colour',
        date: record('Date', { year: 'int' }),
      }),
    ],
    'oops.avsc': record('Oops', {}, { type: 'error' }),
    'parcels.avsc': [record('Sent', {}), record('Lost', {})],
    'package.json': { type: 'module' },
    'tsconfig.json': { extends: join(ROOT, 'tsconfig.base.json'), compilerOptions: { noEmit: true } },
    'use.ts': `import type { DbRoadsChange, DbTownsChange, Entry, Inflow } from './events.ts';
      export const ids = (a: DbTownsChange, b: DbRoadsChange): [bigint, number, bigint] => [a.id, b.id, b.at];
      export const untagged = (entry: Entry): [Inflow, Entry] => [entry.move, { ...entry, move: { cents: 1 } }];
      export const told = ({ move, $types }: Entry) => move.$type === 'Outflow' && $types?.n === 'double';
      // @ts-expect-error
      export const wrong: Entry['move'] = { $type: 'Refund', cents: 1 };`,
  });
  const { source, warnings } = generate(folder, ['db.towns.Change.id']);
  expect(warnings).toEqual([expect.stringContaining('are parcels.Sent, parcels.Lost')]);
  writeFileSync(join(folder, 'events.ts'), source);
  expect(spawnSync(join(ROOT, 'node_modules/.bin/tsc'), ['-p', folder], { encoding: 'utf8' })).toMatchObject({
    status: 0,
    stdout: '',
  });

  const events: Record<string, EventType> = await import(join(folder, 'events.ts'));
  expect(Object.fromEntries(Object.entries(events).map(([name, event]) => [name, event.name]))).toEqual({
    A: 'a',
    B: 'b',
    Can: 'can',
    DbRoadsChange: 'db.roads',
    DbTownsChange: 'db.towns',
    Entry: 'entry',
    Oops: 'oops',
    Sent: 'parcels.Sent',
    Lost: 'parcels.Lost',
  });
  const entry = {
    move: { $type: 'Outflow', cents: 1 },
    n: 2,
    can: { colour: 'RED' },
    colour: 'RED',
    date: { year: 3 },
  };
  expect([...encode(events.Entry!, entry).body]).toEqual([2, 2, 0, 4, 0, 0, 6]);
  expect([...encode(events.DbTownsChange!, { id: 1n, at: 2n }).body]).toEqual([2, 4]);
  expect(() => generate(folder, ['Change.ids'])).toThrow('"Change.ids", which no schema has');
}, 30_000);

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
