import { execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { fileURLToPath } from 'node:url';
import { describe, expect, onTestFinished, test } from 'vitest';
import { isFree } from '../../src/shop/ports.ts';
import { PORTS } from '../../src/shop/services.ts';

const root = fileURLToPath(new URL('../../..', import.meta.url));
const PATIENCE = { timeout: 120_000 };

function run(command: string, ...args: string[]) {
  const child = spawn(command, args, { cwd: root, stdio: ['ignore', 'pipe', 'pipe'] });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
  const status = once(child, 'close').then(([code]) => code as number | null);
  onTestFinished(async () => {
    child.kill();
    await status;
  });
  return { child, status, output: () => output };
}

async function demoThatIsUp() {
  const demo = run(process.execPath, 'infra/dist/demo/main.js');
  await expect.poll(demo.output, PATIENCE).toContain('  curl ');
  return demo;
}

const portsAreFree = async () => (await Promise.all(Object.values(PORTS).map(isFree))).every(Boolean);

describe('the demo', { timeout: 180_000 }, () => {
  test('with --once shows four orders and the audit, and leaves nothing running', async () => {
    const { status, output } = run('pnpm', '-s', 'demo', '--once');
    expect([await status, output()]).toEqual([0, expect.stringContaining('Audit passed')]);
    expect(output().match(/ order\.(completed|cancelled) +from order/g)).toHaveLength(4);
    expect(output()).toMatch(
      /points\.failed.*\n.*payment\.refunded.*\n.*inventory\.restored.*\n.*order\.cancelled/,
    );
    expect(await portsAreFree()).toBe(true);
    expect(await run('pnpm', '-s', 'audit-shop').status).toBe(0);
  });

  test('runs again on its kept data, suggests a line that works, and stops on Ctrl-C', async () => {
    const { child, status, output } = await demoThatIsUp();
    const answer = execSync(`${/curl .*/.exec(output())![0]} --silent --noproxy '*'`, { encoding: 'utf8' });
    expect(JSON.parse(answer)).toMatchObject({ status: 'completed' });
    child.kill('SIGINT');
    child.kill('SIGTERM');
    expect([await status, await portsAreFree()]).toEqual([0, true]);
  });

  test('fails if a service exits', async () => {
    const { status, output } = await demoThatIsUp();
    const [firstLine = ''] = readFileSync(`${root}/logs/points-${PORTS.points}.log`, 'utf8').split('\n');
    process.kill(JSON.parse(firstLine).pid, 'SIGKILL');
    expect([await status, await portsAreFree()]).toEqual([1, true]);
    expect(output()).toContain('The points service exited with SIGKILL');
  });

  test('leaves no service behind even when it is killed outright', async () => {
    (await demoThatIsUp()).child.kill('SIGKILL');
    await expect.poll(portsAreFree, PATIENCE).toBe(true);
  });

  test('names a port that is taken', async () => {
    const squatter = createServer().listen(PORTS.payment, '127.0.0.1');
    onTestFinished(() => void squatter.close());
    const { status, output } = run(process.execPath, 'infra/dist/demo/main.js', '--once');
    expect([await status, output()]).toEqual([1, expect.stringContaining('Port 4103 (payment) is in use')]);
  });
});
