import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, quadrille } from './quadrille.ts';

const from = (source: (name: string) => string) => ({
  dependencies: { '@quadrille/core': source('core') },
  devDependencies: { '@quadrille/cli': source('cli'), '@quadrille/testing': source('testing') },
});
const WORKSPACE = from(() => 'workspace:*');
const manifestIn = (...path: string[]) => JSON.parse(readFileSync(join(...path, 'package.json'), 'utf8'));

test('in a workspace, it goes beside the other services, with workspace versions', async () => {
  const cwd = folderWith({
    'package.json': WORKSPACE,
    'quadrille.config.json': { participants: ['services/sales/src/participant.ts'] },
    'services/sales/package.json': {},
  });
  const { code, stdout } = await quadrille(['new', ' gift-wrap '], { cwd });
  expect([code, stdout]).toEqual([0, expect.stringContaining('cd services/gift-wrap\n  pnpm install\n')]);
  expect(manifestIn(cwd, 'services/gift-wrap')).toMatchObject({ name: 'gift-wrap', ...WORKSPACE });
  expect(readdirSync(join(cwd, 'services/gift-wrap/schemas'))).toContain('gift-wrap.opened.avsc');
});

test('paths to tarballs still lead to them, and the folder is quoted for the shell', async () => {
  const typed = `\uFEFF${JSON.stringify(
    from((name) => `file:vendor/${name}.tgz`),
    null,
    2,
  )}`;
  const cwd = folderWith({ 'package.json': typed.replaceAll('\n', '\r\n') });
  const { stdout } = await quadrille(['new', 'billing', '--in', "bob's apps/"], { cwd });
  expect(stdout).toContain(`cd 'bob'\\''s apps/billing'\n  npm install\n`);
  expect(manifestIn(cwd, "bob's apps/billing")).toMatchObject(
    from((name) => `file:../../vendor/${name}.tgz`),
  );
});

test('packages from git keep their URL, and pnpm is allowed to build them', async () => {
  const url = (name: string) => `git+file:///quadrille#main&path:/packages/${name}`;
  const cwd = folderWith({ 'package.json': from(url), 'pnpm-lock.yaml': '' });
  expect((await quadrille(['new', 'billing'], { cwd })).stdout).toContain('pnpm install --ignore-workspace');
  const onlyBuiltDependencies = ['core', 'cli', 'testing'].map((name) => `@quadrille/${name}@${url(name)}`);
  expect(manifestIn(cwd, 'billing')).toMatchObject({ ...from(url), pnpm: { onlyBuiltDependencies } });
});

test('it overwrites nothing', async () => {
  const cwd = folderWith({ 'package.json': WORKSPACE, 'billing/README.md': 'mine' });
  const { code, stderr } = await quadrille(['new', 'billing'], { cwd });
  expect([code, stderr]).toEqual([2, expect.stringContaining('exists, and is left as it is')]);
  expect(readdirSync(join(cwd, 'billing'))).toEqual(['README.md']);
});

test('it never names a package that the project has no source for', async () => {
  const cwd = folderWith({ 'package.json': { dependencies: WORKSPACE.dependencies } });
  const { code, stderr } = await quadrille(['new', 'billing'], { cwd });
  expect([code, stderr]).toEqual([2, expect.stringContaining('lists @quadrille/cli, @quadrille/testing')]);
  expect(existsSync(join(cwd, 'billing'))).toBe(false);
});

test.each(['../billing', 'Billing', 'x'.repeat(41)])('the name %s is refused', async (name) => {
  const cwd = folderWith({ 'package.json': WORKSPACE });
  const { code, stderr } = await quadrille(['new', name], { cwd });
  expect([code, stderr]).toEqual([2, expect.stringContaining('Use up to 40 lower-case letters')]);
});
