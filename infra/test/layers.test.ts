import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sourceFiles } from './sources.ts';

const root = new URL('../../', import.meta.url);

test('the linter knows the layer of every folder of core, since one that it does not could import anything', () => {
  const { overrides } = JSON.parse(readFileSync(new URL('.oxlintrc.json', root), 'utf8'));
  const layered = (overrides as { files: string[]; rules: object }[])
    .filter(({ rules }) => JSON.stringify(rules).includes('lower layers'))
    .flatMap(({ files }) => /src\/\{?([\w,]+)/.exec(files.join())?.[1]?.split(','));
  const folders = readdirSync(new URL('packages/core/src', root), { withFileTypes: true })
    // Like index.ts, the entry points stand above all layers.
    .filter((entry) => entry.isDirectory() && entry.name !== 'internal')
    .map(({ name }) => name);
  expect(layered).toEqual(expect.arrayContaining(folders));
});

test("core's internal entry points export at most 60 names", () => {
  const names = sourceFiles()
    .filter(({ path }) => path.startsWith('packages/core/src/internal'))
    .flatMap(({ code }) => code.split(';'))
    .filter((statement) => /^\s*export/m.test(statement))
    .flatMap((statement) => {
      const [, list] = /export (?:type )?\{([^}]*)\} from/.exec(statement) ?? [];
      if (list === undefined) throw new Error(`Export by name: ${statement}`);
      return list.match(/\w+(?=\s*(,|$))/g) ?? [];
    });
  expect(names).toContain('modelOf');
  expect(new Set(names).size).toBeLessThanOrEqual(60);
});
