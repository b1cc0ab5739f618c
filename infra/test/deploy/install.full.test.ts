import { cpSync, existsSync, readdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { sandbox } from '@quadrille/testing';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { sparePort } from '../../src/shop/ports.ts';
import { ServiceProcess } from '../../src/shop/service-process.ts';
import { clusterVariables, read, ROOT, run, scratchFolder, USER_ENV } from './support.ts';

const PATIENCE_MS = 600_000;
const PACKAGES = ['core', 'testing', 'cli', 'console', 'adapters'];
const { packageManager } = JSON.parse(read('package.json'));
const { version } = JSON.parse(read('packages/core/package.json'));
const scratch = scratchFolder();
const clone = join(scratch, 'quadrille');
const tarballOf = (name: string) => join(clone, `tarballs/quadrille-${name}-${version}.tgz`);

/** The files as they are now, committed or not, in a repository where nothing is installed or built. */
beforeAll(async () => {
  const files = await run(ROOT, ['git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard']);
  for (const file of files.split('\0').filter((each) => each && existsSync(join(ROOT, each))))
    cpSync(join(ROOT, file), join(clone, file));
  const git = [
    'git',
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@example.com',
    '-c',
    'commit.gpgsign=false',
  ];
  for (const args of [['init'], ['add', '.'], ['commit', '-m', 'Copy']]) await run(clone, [...git, ...args]);
});

/** A copy of the first example that knows nothing of this workspace. */
function newProject(name: string, extras: object = {}) {
  const folder = join(scratch, name);
  const filter = (path: string) => !['node_modules', 'test'].includes(basename(path));
  cpSync(join(ROOT, 'examples/first-saga'), folder, { recursive: true, filter });
  const manifest = JSON.parse(read('examples/first-saga/package.json'), (_key, value) =>
    value === 'workspace:*' ? undefined : value,
  );
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ ...manifest, ...extras }));
  return folder;
}

async function expectSagasToRun(project: string) {
  const output = await run(project, ['npm', 'start']);
  expect(output).toMatch(/^ticket-A1 completed: .* ticket\.issued$/m);
  expect(output).toMatch(/^ticket-A2 cancelled: .* seat\.released → ticket\.cancelled$/m);
  expect(output).toContain("{ seat: 'A2', ticket_id: null }");
}

describe('from tarballs', { timeout: PATIENCE_MS }, () => {
  let project: string;
  beforeAll(async () => {
    await run(clone, ['pnpm', 'tarballs']);
    project = newProject('with-npm');
    cpSync(join(clone, 'tarballs'), join(project, 'vendor'), { recursive: true });
    const install = ['npm', 'install', '--prefer-offline', '--no-audit'];
    const vendored = (name: string) => `./vendor/${basename(tarballOf(name))}`;
    await run(project, [...install, vendored('core'), vendored('adapters')]);
    await run(project, [...install, '--save-dev', ...['cli', 'testing', 'console'].map(vendored)]);
  }, PATIENCE_MS);

  test.each(PACKAGES)('%s has its README and licence, and passes publint and attw', async (name) => {
    const files = readdirSync(join(project, 'node_modules/@quadrille', name));
    expect(files).toEqual(expect.arrayContaining(['README.md', 'LICENSE', 'dist']));
    const tool = (bin: string, ...args: string[]) =>
      run(scratch, [join(ROOT, 'infra/node_modules/.bin', bin), ...args]);
    expect(await tool('publint', 'run', tarballOf(name), '--strict')).not.toMatch(/Errors|Warnings/);
    // The command has nothing to import.
    if (name !== 'cli') await tool('attw', tarballOf(name), '--profile', 'esm-only', '--no-definitely-typed');
  });

  test('one saga completes and one unwinds', () => expectSagasToRun(project));

  test('the project and every entry point type-check, down to their dependencies', async () => {
    const entryPoints = ['core', 'core/host', 'testing', 'console', 'adapters/pg'];
    const imports = entryPoints.map((name, index) => `export * as p${index} from '@quadrille/${name}';`);
    writeFileSync(join(project, 'src/everything.ts'), imports.join('\n'));
    expect(await run(project, ['node_modules/.bin/tsc', '--skipLibCheck', 'false'])).toBe('');
  });

  test('the command generates, checks, provisions and scaffolds', async () => {
    const quadrille = (...args: string[]) => run(project, ['node_modules/.bin/quadrille', ...args]);
    await quadrille('generate', '--check');
    expect(await quadrille('check', '--strict')).toContain('Passed: 0 errors, 0 warnings.');
    expect(await quadrille('provision', '--print')).toContain('create table quadrille.outbox');
    await quadrille('new', 'billing');
    expect(readdirSync(join(project, 'billing/src'))).toContain('participant.ts');
  });

  test('the console starts, and serves its page', async () => {
    const box = await sandbox([]);
    const console = new ServiceProcess({
      name: 'console',
      command: [join(project, 'node_modules/.bin/quadrille-console')],
      port: await sparePort(),
      logFile: join(scratch, 'console.log'),
      env: { ...USER_ENV, ...clusterVariables(box), DATABASE_URL: await box.createDatabase() },
    });
    onTestFinished(() => console.stop().then(() => box.close()));
    await run(
      project,
      ['node_modules/.bin/quadrille', 'provision', '--partitions', '1'],
      clusterVariables(box),
    );
    await console.start();
    const [, script = ''] = /<script[^>]* src="([^"]+)"/.exec(await (await fetch(console.url)).text()) ?? [];
    expect((await fetch(new URL(script, console.url))).headers.get('content-type')).toContain('javascript');
    expect(await console.stop()).toBe(0);
  });
});

test('from a git URL, one saga completes and one unwinds', { timeout: PATIENCE_MS }, async () => {
  const commit = (await run(clone, ['git', 'rev-parse', 'HEAD'])).trim();
  const names = ['core', 'testing'];
  const urls = names.map((name) => `git+${pathToFileURL(clone).href}#${commit}&path:/packages/${name}`);
  const project = newProject('with-git', { packageManager });
  const onlyBuiltDependencies = names.map((name, index) => `@quadrille/${name}@${urls[index]}`);
  writeFileSync(join(project, 'pnpm-workspace.yaml'), JSON.stringify({ onlyBuiltDependencies }));
  await run(project, ['pnpm', 'add', '--prefer-offline', ...urls]);
  await expectSagasToRun(project);
});
