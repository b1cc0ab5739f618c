import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseAnnouncement } from '../../src/declare/declaration.ts';
import { MAX_BODY_BYTES, MAX_DEPTH, MAX_VALUES } from '../../src/wire/avro/limits.ts';
import { parseCommand, parseNote } from '../../src/wire/journal.ts';

const page = (name: string) => readFileSync(new URL(`../../../../docs/${name}`, import.meta.url), 'utf8');

test("the wire format's examples are what the three topics take", () => {
  const examples = [...page('wire-format.md').matchAll(/```json\n(.*?)```/gs)].map(([, json]) => json!);
  const parsed = [parseAnnouncement, parseNote, parseCommand].map((parse, index) =>
    parse(Buffer.from(examples[index]!)),
  );
  expect(parsed).toEqual(examples.map((json) => JSON.parse(json)));
});

test.each([MAX_BODY_BYTES, MAX_DEPTH, MAX_VALUES])('the limit of %d is stated', (limit) => {
  expect(page('schemas.md')).toContain(`| ${limit.toLocaleString('en-US')} `);
});
