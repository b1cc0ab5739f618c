import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';

const cwd = join(import.meta.dirname, 'plans');
const tsc = join(import.meta.dirname, '../../../../node_modules/.bin/tsc');

it("infers a plan's types, and tells of each mistake once, in a line, at the word that is wrong", () => {
  const { stdout } = spawnSync(tsc, ['-p', '.'], { cwd, encoding: 'utf8' });
  const errors = [...stdout.matchAll(/^(?:(\S+)\((\d+),(\d+)\): )?error TS\d+: (.*)/gm)].map(
    ([, file = 'tsconfig.json', line, column, message]) => {
      const lines = readFileSync(join(cwd, file), 'utf8').split('\n').slice(0, Number(line));
      const name = lines.findLast((each) => each.startsWith('// '))?.slice(3);
      return [name, /\w+/.exec(lines.at(-1)!.slice(Number(column) - 1))?.[0], message];
    },
  );

  const seen = '{ readonly start: { cents: number; sellers: string[]; }; }';
  expect(errors).toEqual([
    ['a field of the wrong type', 'cents', "Type 'string' is not assignable to type 'number'."],
    [
      'a missing field',
      'currency',
      `Property 'cents' is missing in type '{ currency: "EUR"; }' but required in type 'Charge'.`,
    ],
    [
      'a misspelt field',
      'cent',
      `Type 'number' is not assignable to type 'number & NotAFieldOfTheCommand<"cent">'.`,
    ],
    [
      'a misspelt optional field',
      'notes',
      `Type 'string' is not assignable to type 'string & NotAFieldOfTheCommand<"notes">'.`,
    ],
    ['an async function', expect.any(String), expect.stringMatching(/CannotBeAsync|DataAndNotAPromise/)],
    ['an answer that may have been skipped', 'approval', "'approval' is possibly 'undefined'."],
    ['an answer that comes later', 'paid', `Property 'paid' does not exist on type '${seen}'.`],
    ['an answer of another branch', 'approval', `Property 'approval' does not exist on type '${seen}'.`],
    [
      'a pivot in a branch',
      'pivot',
      expect.stringMatching(/^Property 'pivot' does not exist on type 'Branch</),
    ],
    ['a wrong field in an answer', 'receipt', "Type 'number' is not assignable to type 'string'."],
  ]);
});
