import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Stack } from '@quadrille/testing';
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { ContainerBackend } from '../src/stack/containers/container-backend.ts';
import { LocalBackend } from '../src/stack/local/local-backend.ts';
import { isAlive, readPidFile, spawnTagged } from '../src/stack/local/processes.ts';
import { queryOnce } from '../src/stack/postgres.ts';

const real = await Stack.find();
const ADDRESSES = {
  KAFKA_BROKERS: real.kafka.brokers.join(','),
  SCHEMA_REGISTRY_URL: real.registry.url,
  DATABASE_URL: real.databaseUrl('postgres'),
};

let home: string;
beforeEach(() => void (home = mkdtempSync(join(tmpdir(), 'stack-'))));
afterEach(() => {
  vi.restoreAllMocks();
  rmSync(home, { recursive: true });
});

/** A machine with only these programs on its PATH. None of them does anything but tell its version. */
function machine({ lacks = [] as string[], java = '17.0.1', docker = false } = {}) {
  const bin = mkdtempSync(join(home, 'bin-'));
  for (const program of ['java', 'mvn', 'initdb', 'postgres', 'openssl', 'tar', 'ps']) {
    if (lacks.includes(program)) continue;
    writeFileSync(join(bin, program), `#!/bin/sh\necho 'openjdk version "${java}"'\n`, { mode: 0o755 });
  }
  vi.spyOn(ContainerBackend.prototype, 'hasEngine').mockResolvedValue(docker);
  return { PATH: bin, QUADRILLE_STACK_HOME: home };
}

const kindOf = async (env: Record<string, string>, use?: 'local' | 'containers') =>
  (await Stack.find({ env, use })).kind;

describe('choosing the servers', () => {
  test('takes the environment, then local processes, then containers', async () => {
    expect(await kindOf({ ...machine({ docker: true }), ...ADDRESSES })).toBe('environment');
    expect(await kindOf(machine({ docker: true }))).toBe('local');
    expect(await kindOf(machine({ docker: true, lacks: ['mvn'] }))).toBe('containers');
  });

  test('lets the variable overrule the addresses, and the flag the variable', async () => {
    const env = { ...machine(), ...ADDRESSES, QUADRILLE_STACK: ' Containers ' };
    expect(await kindOf(env)).toBe('containers');
    expect(await kindOf(env, 'local')).toBe('local');
    await expect(kindOf({ ...env, QUADRILLE_STACK: 'docker' })).rejects.toThrow('"local" or "containers"');
  });

  test('stays with containers that are up', async () => {
    vi.spyOn(ContainerBackend.prototype, 'isRunning').mockResolvedValue(true);
    expect(await kindOf(machine({ docker: true }))).toBe('containers');
  });

  test('refuses a part of the addresses, and takes an empty one as unset', async () => {
    await expect(kindOf({ ...machine(), DATABASE_URL: ADDRESSES.DATABASE_URL })).rejects.toThrow(
      'sets DATABASE_URL but not KAFKA_BROKERS or SCHEMA_REGISTRY_URL',
    );
    expect(await kindOf({ ...machine(), DATABASE_URL: ' ' })).toBe('local');
  });

  test.each(Object.keys(ADDRESSES))('names a malformed %s without showing it', async (variable) => {
    const failure = kindOf({ ...ADDRESSES, [variable]: 'a secret' });
    await expect(failure).rejects.toThrow(variable);
    await expect(failure).rejects.not.toThrow('secret');
  });
});

describe('what stands in the way', () => {
  test('a missing program gets the line that installs it', async () => {
    await expect(Stack.open({ env: machine({ lacks: ['mvn'] }) })).rejects.toThrow(
      /needs Maven\. To install:\n.* install (-y )?maven\nOr start Docker/,
    );
  });

  test('a Java that is too old counts as missing', async () => {
    const env = machine({ java: '1.8.0_402', docker: true });
    await expect(Stack.open({ env, use: 'local' })).rejects.toThrow('needs Java 17 or later.');
  });

  test('containers need an engine', async () => {
    await expect(Stack.open({ env: machine(), use: 'containers' })).rejects.toThrow('No container engine');
  });

  test('a port in use is named', async () => {
    // Unless the tests run on servers from the environment, their own stack has it already.
    const squatter = createServer().listen(15432, '127.0.0.1');
    await once(squatter, 'listening').catch(() => {});
    onTestFinished(() => void squatter.close());
    await expect(Stack.open({ env: machine() })).rejects.toThrow('Port 15432 (Postgres) is in use');
  });

  test('a given server that does not answer is named', async () => {
    const mute = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
    await once(mute, 'listening');
    onTestFinished(() => void mute.close());
    const env = { ...ADDRESSES, KAFKA_BROKERS: `127.0.0.1:${(mute.address() as AddressInfo).port}` };
    await expect(Stack.open({ env })).rejects.toThrow(
      /^Kafka does not answer at KAFKA_BROKERS: .*\nStart the/,
    );
  });
});

describe('signals', () => {
  test('spare a process that has inherited the id of a server', async () => {
    const bystander = spawn('sleep', ['60']);
    onTestFinished(() => void bystander.kill());
    mkdirSync(join(home, 'run'));
    writeFileSync(join(home, 'run/kafka.pid'), `${bystander.pid} quadrille-kafka-0123\n`);

    const backend = new LocalBackend(home, {});
    expect(await backend.isRunning('kafka')).toBe(false);
    await backend.stop('kafka', { kill: true });
    expect(await isAlive({ pid: bystander.pid!, tag: 'sleep 60' })).toBe(true);
  });

  test('find a process by its tag', async () => {
    const files = { pidFile: join(home, 'pid'), logFile: join(home, 'log') };
    const args = ['-e', 'console.log("here"); setTimeout(() => {}, 60_000)', 'tag-1'];
    await spawnTagged({ program: process.execPath, args }, { cwd: home, tag: 'tag-1', ...files });
    const recorded = (await readPidFile(files.pidFile))!;
    await expect.poll(() => readFileSync(files.logFile, 'utf8'), { timeout: 20_000 }).toBe('here\n');
    expect(await isAlive(recorded)).toBe(true);
    process.kill(recorded.pid);
    await expect.poll(() => isAlive(recorded), { timeout: 20_000 }).toBe(false);
  });
});

describe('a stack that is up', () => {
  test('is reused, and left up', async () => {
    const progress = vi.fn();
    await (await Stack.open({ progress })).close();
    expect(progress).not.toHaveBeenCalled();
    expect(await real.status()).toEqual({ kafka: true, registry: true, postgres: true });
  });

  test('is usable through its addresses as people type them, but not stoppable', async () => {
    const env = {
      ...process.env,
      ...ADDRESSES,
      QUADRILLE_STACK: '',
      SCHEMA_REGISTRY_URL: ` ${real.registry.url}/ `,
    };
    const given = await Stack.open({ env });
    expect(given.registry.url).toBe(real.registry.url);
    await expect(given.down({ wipe: true })).rejects.toThrow('not started or stopped here');
  });

  test('creates a database once, however many ask, and keeps it durable', async () => {
    const name = `odd "name" ${randomUUID()}`;
    onTestFinished(() => real.dropDatabase(name));
    const [url] = await Promise.all([real.ensureDatabase(name), real.ensureDatabase(name)]);
    const sql = `SELECT current_database() AS name, current_setting('fsync') AS fsync,
      current_setting('synchronous_commit') AS commit`;
    expect(await queryOnce(url, sql)).toEqual([{ name, fsync: 'on', commit: 'on' }]);
  });
});
