import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';

const root = join(import.meta.dirname, '../../../..');
const HANDLERS = {
  step: 'AnyStepOptions',
  origin: 'AnyOriginOptions',
  plan: 'AnyOrchestrationOptions',
  reaction: 'AnyReactionOptions',
};
const FILES: Record<string, string> = { plan: 'orchestration' };

const PRELUDE = `
  type Same<A, B> = [Exclude<A, B> | Exclude<B, A>] extends [never] ? true : Exclude<A, B> | Exclude<B, A>;
  type Call = (context: never) => unknown;
  type Given<F> = NonNullable<F> extends (context: infer Context) => unknown ? Context : never;
  type Callbacks<T> = { [K in keyof T & string]-?: NonNullable<T[K]> extends Call ? K : never }[keyof T & string];
  type Nested<T> = {
    [K in keyof T & string]-?: K extends 'on' | 'emits' | 'retry' | 'phase' | 'plan' | 'earlier' ? never
      : NonNullable<T[K]> extends object ? \`\${K}.\${Callbacks<NonNullable<T[K]>>}\` : never
  }[keyof T & string];`;

it("the reference's table of callbacks says what the types do", () => {
  const page = readFileSync(join(root, 'docs/reference.md'), 'utf8');
  const rows = (/^## What each callback receives$[^]*?^## /m.exec(page)?.[0] ?? '').split('\n').map((line) =>
    line
      .split('|')
      .slice(1, -1)
      .map((cell) => cell.trim()),
  );
  const union = (text: string) => text.match(/`[\w.]+`/g)?.join(' | ') ?? 'never';

  const claims = Object.entries(HANDLERS).flatMap(([handler, options]) => {
    const callbacks = rows.filter(([first]) => first === handler);
    const listed = union(callbacks.map(([, name]) => name).join());
    return [
      `Same<Callbacks<${options}> | Nested<${options}>, ${listed}>`,
      ...callbacks.flatMap(([, name = '', runs, also = '']) => {
        const path = name.slice(1, -1).split('.');
        const given = `Given<${path.reduce((type, key) => `NonNullable<${type}>['${key}']`, options)}>`;
        const always = rows.find(([first]) => first === runs)?.[1] ?? '';
        const [own, each = ''] = also.split('each saga has');
        const ofEach = `Same<keyof ${given}['sagas'][number], 'sagaId' | 'ask' | ${union(each)}>`;
        return [
          `Same<keyof ${given}, ${union(always + own)}>`,
          ...(always.includes('`sagas`') ? [ofEach] : []),
        ];
      }),
    ];
  });

  const folder = mkdtempSync(join(tmpdir(), 'callbacks-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const imports = Object.entries(HANDLERS).map(
    ([handler, options]) =>
      `import type { ${options} } from '${root}/packages/core/src/declare/${FILES[handler] ?? handler}.ts';`,
  );
  const checks = claims.map((claim, index) => `export const claim${index}: ${claim} = true;`);
  writeFileSync(join(folder, 'claims.mts'), [...imports, PRELUDE, ...checks].join('\n'));
  const compilerOptions = {
    noEmit: true,
    rewriteRelativeImportExtensions: false,
    allowImportingTsExtensions: true,
    typeRoots: [join(root, 'node_modules/@types')],
  };
  const project = { extends: join(root, 'tsconfig.base.json'), compilerOptions, files: ['claims.mts'] };
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify(project));
  const { status, stdout } = spawnSync(join(root, 'node_modules/.bin/tsc'), ['-p', folder], {
    encoding: 'utf8',
  });
  expect({ status, stdout }).toEqual({ status: 0, stdout: '' });
});
