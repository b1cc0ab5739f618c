import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { linkProblems, snippetProblems } from './markdown.ts';

const root = join(import.meta.dirname, '../..');
const filesIn = (folder: string, recursive = false) =>
  existsSync(join(root, folder))
    ? readdirSync(join(root, folder), { recursive, encoding: 'utf8' }).map((name) => join(folder, name))
    : [];
const readmes = ['.', ...filesIn('packages'), ...filesIn('examples')].map((folder) =>
  join(folder, 'README.md'),
);
const pages = [...readmes, ...filesIn('docs', true)].filter(
  (page) => page.endsWith('.md') && existsSync(join(root, page)),
);

describe.each(pages)('%s', (page) => {
  test('quotes its code from source', () => expect(snippetProblems(root, page)).toEqual([]));
  test('has no broken link', () => expect(linkProblems(root, page)).toEqual([]));
});

describe('the checks themselves', () => {
  const folder = mkdtempSync(join(tmpdir(), 'docs-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'code.ts'), 'one();\n  two();\n\nthree();\nfour();\n');

  function problemsOf(markdown: string) {
    writeFileSync(join(folder, 'page.md'), markdown);
    return [...snippetProblems(folder, 'page.md'), ...linkProblems(folder, 'page.md')];
  }
  const quoting = (...lines: string[]) =>
    ['<!-- from: code.ts -->', '', '```ts', ...lines, '```', ''].join('\n');

  test('pass a faithful page', () => {
    const links = '# A `title`\n[a](code.ts) [b](#a-title) [c](https://example.com) `[d](code)`\n';
    expect(problemsOf(links + quoting('one();', 'two();', '// …', 'four();'))).toEqual([]);
  });

  test.each([
    ['a block with no source', '```sql\nSELECT 1\n```\n', 'put <!-- from'],
    ['a source that is gone', quoting('one();').replace('code.ts', 'gone.ts'), 'not a source file'],
    ['a changed line', quoting('one();', 'two(2);'), 'the line: two(2);'],
    ['a line left out unmarked', quoting('one();', 'three();'), 'the line: three();'],
    ['lines out of order', quoting('three();', '// …', 'one();'), 'the line: one();'],
    ['a link to no file', '[a](gone.md)', 'leads nowhere'],
    ['a link to no heading', '# Title\n[a](page.md#other)', 'names no heading'],
  ])('catch %s', (_, markdown, problem) => {
    expect(problemsOf(markdown)).toEqual([expect.stringContaining(problem)]);
  });
});
