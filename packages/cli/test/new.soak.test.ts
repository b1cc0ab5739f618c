import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { sandbox } from '@quadrille/testing';
import { expect, onTestFinished, test } from 'vitest';
import { sparePort } from '../../../infra/src/shop/ports.ts';
import { ServiceProcess } from '../../../infra/src/shop/service-process.ts';
import { ROOT } from './quadrille.ts';

// What the package manager that runs these tests sets would follow its children into the other project.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_|pnpm_|NODE_PATH)/.test(name)),
);

async function shell(cwd: string, script: string) {
  try {
    return (await promisify(execFile)('bash', ['-ec', script], { cwd, env: { ...env, NO_COLOR: '1' } }))
      .stdout;
  } catch (error) {
    const { stdout, stderr } = error as { stdout: string; stderr: string };
    throw new Error(`${script}\n${stdout}${stderr}`, { cause: error });
  }
}

test("in a user's project, what it prints installs, tests and starts a participant", async () => {
  const name = `new-${randomBytes(4).toString('hex')}`;
  const project = mkdtempSync(join(tmpdir(), 'project-'));
  const box = await sandbox([]);
  onTestFinished(async () => {
    rmSync(project, { recursive: true });
    await box.stack.dropDatabase(name);
    await box.close();
  });

  const dependencies: Record<string, string> = {};
  for (const each of ['core', 'cli', 'testing']) {
    const pack = `pnpm pack --config.ignore-scripts=true --out '${project}/${each}.tgz'`;
    await shell(join(ROOT, 'packages', each), pack);
    dependencies[`@quadrille/${each}`] = `file:${each}.tgz`;
  }
  writeFileSync(join(project, 'package.json'), JSON.stringify({ private: true, dependencies }));
  await shell(project, 'pnpm install --prefer-offline');

  const printed = await shell(project, `pnpm exec quadrille new ${name}`);
  const commands = printed.split('\n').flatMap((line) => (line.startsWith('  ') ? line.trim() : []));
  expect(commands.pop()).toBe('pnpm run dev');
  expect(await shell(project, commands.join('\n'))).toMatch(/Tests +3 passed/);
  const folder = join(project, name);
  expect(await shell(folder, 'pnpm check && pnpm build')).toContain('Passed: 0 errors, 0 warnings.');

  const deployed = {
    DATABASE_URL: box.stack.databaseUrl(name),
    KAFKA_BROKERS: box.cluster.kafka.brokers.join(),
    SCHEMA_REGISTRY_URL: box.cluster.registry.url,
  };
  const bin = join(folder, 'node_modules/@quadrille/cli/bin/quadrille.js');
  const dev = [bin, '--config', join(folder, 'quadrille.config.json'), 'dev'];
  const runs = [
    { command: dev, status: 143 },
    { command: [...dev, '--embedded'], status: 143 },
    { command: [join(folder, 'dist/main.js')], settings: deployed },
  ];
  for (const { command, settings, status = 0 } of runs) {
    const options = { name, command, port: await sparePort(), logFile: join(project, 'service.log') };
    const service = new ServiceProcess({ ...options, env: { ...settings, TOPIC_PREFIX: box.prefix } });
    onTestFinished(async () => {
      await service.stop();
    });
    await service.start();
    const request = async (quantity: number) => {
      const [headers, body] = [{ 'content-type': 'application/json' }, JSON.stringify({ quantity })];
      return (await fetch(`${service.url}/requests`, { method: 'POST', headers, body })).json();
    };
    expect(await request(2)).toMatchObject({ status: 'completed' });
    expect(await request(11)).toMatchObject({ status: 'cancelled' });
    expect(await service.stop()).toBe(status);
  }
}, 400_000);
