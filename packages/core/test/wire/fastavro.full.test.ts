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

function passOn({ schema, body }: (typeof cases)[number], bigint: boolean) {
  const type = event('random', schema, { bigint });
  try {
    const data = decode(type, JSON.stringify(schema), Buffer.from(body, 'hex'));
    return { json: JSON.stringify(jsonSafe(data)), body: encode(type, data).body.toString('hex') };
  } catch (error) {
    return { refusal: String(error) };
  }
}

test('with bigint, whatever fastavro writes is written back as the same bytes', () => {
  for (const each of cases) expect({ ...each, body: undefined, ...passOn(each, true) }).toMatchObject(each);
}, 240_000);

test('without it, each is also read as the same value, or refused for a long that no number holds', () => {
  const results = cases.map((each) => ({ given: each, ...passOn(each, false) }));
  const refused = results.filter(({ refusal }) => refusal);
  for (const { given, refusal = '' } of refused) {
    expect(JSON.stringify(given.expected)).toContain(
      `"${/the long (-?\d{16,}) is beyond/.exec(refusal)?.[1] ?? refusal}"`,
    );
  }
  for (const { given, json = '', body } of results.filter(({ refusal }) => !refusal)) {
    expect({ ...given, body, expected: comparable(JSON.parse(json)) }).toEqual({
      ...given,
      expected: comparable(given.expected),
    });
  }
  // The cases must reach what is hard.
  const saying = (text: string) => results.filter(({ json }) => json?.includes(text));
  for (const hard of [refused, saying('"$type":"a.'), saying('"$types"')])
    expect(hard.length).toBeGreaterThan(20);
}, 240_000);
