import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { event, type RecordSchema } from '../../src/declare/event.ts';
import { decode, encode } from '../../src/wire/avro.ts';
import { jsonSafe } from '../../src/wire/json-safe.ts';

// fastavro shares no code with avsc, and turns times and decimals into bytes by its own means.

const [SEED, SCHEMAS] = ['1', '1500'];
const run = promisify(execFile);
const folder = mkdtempSync(join(tmpdir(), 'fastavro-'));
let cases: { schema: RecordSchema; body: string; expected: unknown }[];

beforeAll(async () => {
  const [python, cwd] = [join(folder, 'bin/python'), join(import.meta.dirname, 'fastavro')];
  await run('python3', ['-m', 'venv', folder]);
  await run(python, ['-m', 'pip', 'install', '-q', '--no-compile', '-r', 'requirements.txt'], { cwd });
  const { stdout } = await run(python, ['cases.py', SEED, SCHEMAS], { cwd, maxBuffer: 2 ** 28 });
  cases = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}, 240_000);
afterAll(() => rmSync(folder, { recursive: true }));

/** Without the names of branches, which the bytes check, and with numbers as text, as the longs of a case are. */
const comparable = (json: unknown): unknown =>
  JSON.parse(JSON.stringify(json), (key, value) =>
    key.startsWith('$type') ? undefined : typeof value === 'number' ? String(value) : value,
  );

test('what fastavro writes is read as the same value and written as the same bytes, or refused with its cause', () => {
  const met = { refused: 0, records: 0, others: 0 };
  for (const { schema, body, expected } of cases) {
    const text = JSON.stringify(schema);
    const read = (bigint: boolean) => {
      const type = event('random', schema, { bigint });
      const data = decode(type, text, Buffer.from(body, 'hex'));
      return { data: jsonSafe(data), written: encode(type, data).body.toString('hex') };
    };
    expect(read(true).written, text).toBe(body);
    let plain;
    try {
      plain = read(false);
    } catch (error) {
      const [, long = ''] = /the long (-?\d{16,}) is beyond/.exec(String(error)) ?? [];
      expect(JSON.stringify(expected), String(error)).toContain(`"${long || 'no long'}"`);
      met.refused++;
      continue;
    }
    expect(comparable(plain.data), text).toEqual(comparable(expected));
    expect(plain.written, text).toBe(body);
    met.records += Number(JSON.stringify(plain.data).includes('"$type":"a.'));
    met.others += Number(JSON.stringify(plain.data).includes('"$types"'));
  }
  // The cases must reach what is hard.
  for (const count of Object.values(met)) expect(count).toBeGreaterThan(20);
}, 240_000);
