import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { event, participant } from '@quadrille/core';
import { kafkaAdmin } from '@quadrille/core/internal/cluster';
import { sandbox, type ServerName, Stack } from '@quadrille/testing';
import { pino } from 'pino';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { BIN } from '../../packages/cli/test/quadrille.ts';
import { stackHome } from '../../packages/testing/src/stack/home.ts';

vi.setConfig({ testTimeout: 180_000, hookTimeout: 180_000 });

const SERVERS: ServerName[] = ['kafka', 'registry', 'postgres'];
const ALL_UP = { kafka: true, registry: true, postgres: true };
const PATIENTLY = { timeout: 90_000, interval: 200 };
const stack = await Stack.find({ use: 'local' });
const bringUp = () => Stack.open({ use: 'local', detach: true, progress: () => {} });

/** This stack's processes. The machine may have other stacks, each with a home of its own. */
function leftovers() {
  const home = stackHome(process.env);
  const tagOf = (server: ServerName) =>
    readFileSync(join(home, 'run', `${server}.pid`), 'utf8')
      .trim()
      .split(' ')[1]!;
  const signs = [join(home, 'jars/'), ...SERVERS.map(tagOf)];
  return execFileSync('ps', ['-A', '-ww', '-o', 'args='], { encoding: 'utf8' })
    .split('\n')
    .filter((line) => signs.some((sign) => line.includes(sign)));
}

/** Runs Node in a process group of its own, as a terminal would, and waits until it prints `cue`. */
async function nodeUntil(cue: string, ...args: string[]): Promise<ChildProcess> {
  const child = spawn(process.execPath, args, { cwd: join(import.meta.dirname, '..'), detached: true });
  onTestFinished(() => void child.kill('SIGKILL'));
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
  await expect.poll(() => output, PATIENTLY).toContain(cue);
  return child;
}

async function ctrlC(child: ChildProcess) {
  process.kill(-child.pid!, 'SIGINT');
  const [code] = await once(child, 'exit');
  return code;
}

afterAll(bringUp);

test.each(['plain', 'scram-sha-256', 'scram-sha-512'] as const)(
  'Kafka takes TLS with %s',
  async (mechanism) => {
    const secure = await stack.secureKafka();
    const admin = kafkaAdmin({ ...secure, sasl: { ...secure.sasl!, mechanism } }, pino({ level: 'silent' }));
    onTestFinished(() => admin.close());
    await expect(admin.listTopics()).resolves.toBeInstanceOf(Array);
  },
);

test('events, schemas and rows survive a crash of every server', async () => {
  const Noted = event<{ n: number }>('noted', {
    type: 'record',
    name: 'Noted',
    fields: [{ name: 'n', type: 'int' }],
  });
  const writer = participant('writer', { publishes: [Noted] });
  const box = await sandbox([writer], { use: 'local' });
  onTestFinished(() => box.close());
  await box.send(Noted, 'saga-1', { n: 1 });
  await box.query(writer, 'CREATE TABLE kept AS SELECT 1 AS n');

  await Promise.all(SERVERS.map((server) => stack.stopServer(server, { kill: true })));
  expect(await stack.status()).toEqual({ kafka: false, registry: false, postgres: false });
  for (const server of SERVERS) await stack.startServer(server);

  // Reading asks the registry for the schema by id, which this sandbox has not done before.
  expect((await box.waitFor(Noted, 'saga-1')).data).toEqual({ n: 1 });
  expect(await box.query(writer, 'SELECT n FROM kept')).toEqual([{ n: 1 }]);
});

describe('no process is left', () => {
  beforeAll(() => stack.down());

  test('when whoever opened the stack closes it', async () => {
    const owner = await Stack.open({ use: 'local', progress: () => {} });
    expect(leftovers()).not.toEqual([]);
    await owner.close();
    expect(leftovers()).toEqual([]);
  });

  test('after Ctrl-C in the middle of "stack up"', async () => {
    const child = await nodeUntil('Postgres is starting', BIN, 'stack', 'up', '--local');
    expect(await ctrlC(child)).toBe(130);
    expect(leftovers()).toEqual([]);
  });

  test('after Ctrl-C ends an owner that has no handler for it', async () => {
    const script = `
      const { Stack } = await import('@quadrille/testing');
      await Stack.open({ use: 'local' });
      console.log('opened');
      setTimeout(() => {}, 120_000);`;
    const child = await nodeUntil('opened', '--input-type=module', '-e', script);
    expect(await stack.status()).toEqual(ALL_UP);
    await ctrlC(child);
    await expect.poll(leftovers, PATIENTLY).toEqual([]);
  });
});

test('"stack up" leaves the servers running', async () => {
  const child = await nodeUntil('Servers: local processes', BIN, 'stack', 'up', '--local');
  await expect.poll(() => child.exitCode, PATIENTLY).toBe(0);
  expect(await stack.status()).toEqual(ALL_UP);
});
