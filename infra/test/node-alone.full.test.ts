import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { BIN, folderWith, ROOT } from '../../packages/cli/test/quadrille.ts';
import { isFree, sparePort } from '../src/shop/ports.ts';

const PATIENCE = { timeout: 120_000 };

const home = mkdtempSync(join(tmpdir(), 'node-alone-'));
afterAll(() => rmSync(home, { recursive: true }));

// The README's commands get pnpm from npx.
mkdirSync(join(home, 'bin'));
for (const program of ['node', 'sh', 'pnpm']) {
  const found = process.env.PATH!.split(delimiter).map((folder) => join(folder, program));
  symlinkSync(program === 'node' ? process.execPath : found.find(existsSync)!, join(home, 'bin', program));
}
const MACHINE = {
  PATH: join(home, 'bin'),
  HOME: process.env.HOME,
  NO_COLOR: '1',
  QUADRILLE_STACK_HOME: home,
  DOCKER_HOST: `unix://${home}/no-docker.sock`,
  // Were CI different from what it was at the install, pnpm might install again.
  npm_config_verify_deps_before_run: 'false',
};

function run([program, ...args]: string[], { cwd = ROOT, env = {} } = {}) {
  const child = spawn(program!, args, {
    cwd,
    env: { ...MACHINE, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
  const ended = once(child, 'close').then(([status]) => ({ status, output }));
  onTestFinished(async () => {
    child.kill();
    await ended;
  });
  return { child, ended, output: () => output };
}

const vitest = (files: string[], options: object) =>
  run(['node', join(ROOT, 'node_modules/vitest/vitest.mjs'), 'run', ...files], options).ended;

describe('with only Node and a shell', { timeout: 180_000 }, () => {
  test('the demo runs its orders and its audit, and says that it is embedded', async () => {
    const { status, output } = await run(['pnpm', '-s', 'demo', '--once']).ended;
    expect([status, output]).toEqual([0, expect.stringContaining('Audit passed')]);
    expect(output).toContain('Embedded mode, for trying and testing');
    expect(output.match(/ order\.(completed|cancelled) +from order/g)).toHaveLength(4);
  });

  test('the tests leave out what needs servers and say so, but not in CI', async () => {
    const files = [
      '--project=quick',
      'simulation/deduct-stock',
      'testing/test/sandbox',
      'testing/test/stack',
    ];
    const { status, output } = await vitest(files, {});
    expect([status, output]).toEqual([0, expect.stringMatching(/Test Files +1 passed \| 2 skipped/)]);
    expect(output).toMatch(/Left out.*\n.*sandbox\.test\.ts\n.*stack\.test\.ts\nTo run[^]*To install/);
    expect(await vitest(files, { env: { CI: 'true' } })).toMatchObject({
      status: 1,
      output: expect.stringContaining('To install'),
    });
  });

  test('a new project passes its tests, and runs with the console and the CLI', async () => {
    const sources = { '@quadrille/core': '*', '@quadrille/cli': '*', '@quadrille/testing': '*' };
    const project = folderWith({ 'package.json': { dependencies: sources } });
    await run(['node', BIN, 'new', 'tickets'], { cwd: project }).ended;
    const cwd = join(project, 'tickets');
    mkdirSync(join(cwd, 'node_modules'));
    symlinkSync(join(ROOT, 'packages/core/node_modules/zod'), join(cwd, 'node_modules/zod'));
    expect(await vitest([], { cwd })).toEqual({
      status: 0,
      output: expect.stringMatching(/Embedded mode[^]*Tests +3 passed/),
    });
    expect(await run(['node', BIN, 'stack', 'up'], { cwd }).ended).toEqual({
      status: 1,
      output: expect.stringMatching(/To install[^]*"quadrille dev" needs no servers/),
    });

    const port = await sparePort();
    const dev = run(['node', BIN, 'dev'], { cwd, env: { PORT: String(port) } });
    await expect.poll(dev.output, PATIENCE).toContain('In another terminal');
    await expect.poll(async () => (await fetch(`http://127.0.0.1:${port}/readyz`)).ok, PATIENCE).toBe(true);
    const request = {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: '{"quantity":2}',
    };
    const saga = (await (await fetch(`http://127.0.0.1:${port}/requests`, request)).json()) as { id: string };
    expect(saga).toMatchObject({ status: 'completed' });

    const page = /console is at (\S+)/.exec(dev.output())![1];
    await expect.poll(async () => (await fetch(`${page}/api/sagas`)).text(), PATIENCE).toContain(saga.id);
    const env = Object.fromEntries(
      [...dev.output().matchAll(/([A-Z_]+)=(\S+)/g)].map((pair) => pair.slice(1)),
    );
    expect((await run(['node', BIN, 'sagas', saga.id], { cwd, env }).ended).output).toContain(
      'tickets.reserved',
    );

    dev.child.kill('SIGKILL');
    await expect.poll(() => isFree(port), PATIENCE).toBe(true);
  });

  test('dev runs a participant that has no script, and ends when a service does', async () => {
    const cwd = folderWith({
      'quadrille.config.json': { participants: ['both.mjs'], services: { failing: 'fail.mjs' } },
      'both.mjs': `import { participant } from '@quadrille/core';
        export const all = [participant('bare'), participant('failing')];`,
      'fail.mjs': `import { existsSync } from 'node:fs';
        setInterval(() => existsSync('now') && process.exit(3), 50);`,
    });
    const dev = run(['node', BIN, 'dev'], { cwd });
    await expect.poll(dev.output, PATIENCE).toMatch(/"service":"bare".*Listening on/);
    writeFileSync(join(cwd, 'now'), '');
    expect(await dev.ended).toEqual({
      status: 1,
      output: expect.stringContaining('"failing" exited with status 3'),
    });
  });
});
