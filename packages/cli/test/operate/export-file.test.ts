import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { exportTo } from '../../src/replay/export.ts';
import { fileSource } from '../../src/replay/file-source.ts';
import { asTime } from '../../src/terminal/arguments.ts';
import { payloadOf } from '../../src/topics/payloads.ts';
import { folderWith } from '../quadrille.ts';

// Never edit this file: it stands for the exports that users have kept.
const VERSION_1 = readFileSync(new URL('version-1.jsonl', import.meta.url), 'utf8');

function sourceOf(text: string) {
  return fileSource(join(folderWith({ 'in.jsonl': text }), 'in.jsonl'));
}

async function read(text: string) {
  const source = sourceOf(text);
  const events = [];
  for await (const { id, sagaId, record } of source.read({})) {
    events.push({ id, sagaId, ...(await payloadOf(source.registry, record)) });
  }
  return events;
}

test.each([
  ['as written', VERSION_1],
  ['saved on Windows', `\uFEFF${VERSION_1.replaceAll('\n', ' \r\n\r\n')}`],
  [
    'with lines and fields of a later release',
    `${VERSION_1.replace('"offset"', '"new":1,"offset"')}{"kind":"new"}`,
  ],
])('version 1 is read %s', async (_, text) => {
  expect(await read(text)).toEqual([
    { id: 'e-1', sagaId: 'café-1', data: { cents: 100, way: 'cash' } },
    { id: 'booking.requested:0:9:1772357401000', sagaId: null, unreadable: 'The record has no value.' },
  ]);
});

test('version 1 is written byte for byte, and never over another file', async () => {
  const file = join(folderWith({}), 'out.jsonl');
  await exportTo(file, sourceOf(VERSION_1), {});
  expect(readFileSync(file, 'utf8').split('\n').slice(1)).toEqual(VERSION_1.split('\n').slice(1));
  await expect(exportTo(file, sourceOf(VERSION_1), {})).rejects.toThrow('exists');
});

test('an export that cannot get a schema leaves no file', async () => {
  const folder = folderWith({});
  const source = sourceOf(VERSION_1);
  const registry = { ...source.registry, textOf: () => Promise.reject(new Error('it is down')) };
  await expect(exportTo(join(folder, 'out.jsonl'), { ...source, registry }, {})).rejects.toThrow(
    'it is down',
  );
  expect(readdirSync(folder)).toEqual(['node_modules']);
});

test.each([
  ['a later version', VERSION_1.replace('"version":1', '"version":2'), 'format version 2. Upgrade'],
  ['another kind of file', '{"kind":"event"}', 'does not begin with the header'],
  ['an empty file', '', 'does not begin with the header'],
  ['a damaged line', VERSION_1.replace('"offset":40', '"offset":"x"'), /Line 3 .* damaged[^]*offset/],
  ['two schemas with one id', VERSION_1 + VERSION_1.replace('cents', 'pence'), 'a second schema'],
])('%s is refused', async (_, text, message) => {
  await expect(read(text)).rejects.toThrow(message);
});

test('a file that was cut short, or has lines of an unknown kind, is read with a warning', async () => {
  const stderr = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  onTestFinished(() => stderr.mockRestore());
  expect(await read(VERSION_1.split('\n').slice(0, 3).join('\n'))).toHaveLength(1);
  expect(stderr).toHaveBeenCalledWith(expect.stringContaining('cut short'));
  expect(await read(VERSION_1.replace('"event"', '"Event"'))).toHaveLength(1);
  expect(stderr).toHaveBeenCalledWith(expect.stringMatching(/line 3 .* unknown kind "Event"/));
});

test('a time needs its zone, and a day that exists', () => {
  const half = Date.UTC(2026, 2, 1, 9, 30);
  expect([' 2026-03-01T09:30:00Z', '2026-03-01 10:30+01:00'].map(asTime)).toEqual([half, half]);
  for (const text of ['2026-03-01T09:30:00', '01/03/2026', '2026-02-30', '15']) {
    expect(() => asTime(text)).toThrow('with its zone');
  }
});
