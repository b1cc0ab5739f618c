import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sourceFiles } from './sources.ts';

const MIGRATIONS = new URL('../../packages/core/migrations/', import.meta.url);
const OBJECTS = readdirSync(MIGRATIONS)
  .flatMap((name) => [...readFileSync(new URL(name, MIGRATIONS), 'utf8').matchAll(/\bquadrille\.(\w+)/g)])
  .map(([, name]) => name)
  .concat('migrations')
  .join('|');
const TOUCHES = [
  `(?:from|into|update|join|table|truncate|function|select|=)\\s+"?quadrille"?\\."?(?:${OBJECTS})\\b`,
  `['"\`]quadrille\\.(?:(?:${OBJECTS})\\b|['"\`%$])`,
  `(?:schemaname|nspname|search_path)\\s*(?:=|to)\\s*'?quadrille\\b`,
].map((pattern) => new RegExp(pattern, 'i'));
const touchesTables = (code: string) => TOUCHES.some((pattern) => pattern.test(code));

/** The drill and the benchmark measure the runtime, so they must not ask it what it has done. */
const INSTRUMENTS = ['infra/src/drill/', 'infra/src/bench/'];

test("only core touches core's tables", () => {
  const allowed = ['packages/core/src/', ...INSTRUMENTS];
  const touching = sourceFiles().filter(
    ({ path, code }) => touchesTables(code) && !allowed.some((folder) => path.startsWith(folder)),
  );
  expect(touching.map(({ path }) => path)).toEqual([]);
});

test.each([
  [true, 'update quadrille.tasks set due_at = now()'],
  [true, 'DELETE FROM "quadrille"."states"'],
  [true, "count('quadrille.outbox')"],
  [true, 'create or replace function quadrille.now()'],
  [true, "select 'quadrille.' || tablename"],
  [true, "where schemaname = 'quadrille'"],
  [false, 'select at from quadrille_test.clock'],
  [false, "send('quadrille.commands')"],
  [false, "Its bytes are in the participant's quadrille.tasks."],
])('it is %s that this touches them: %s', (touches, code) => {
  expect(touchesTables(code)).toBe(touches);
});
