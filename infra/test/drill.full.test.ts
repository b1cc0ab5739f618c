import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { kafkaAdmin } from '@quadrille/core/internal/cluster';
import { Postgres } from '@quadrille/core/internal/database';
import { Stack } from '@quadrille/testing';
import { pino } from 'pino';
import { expect, onTestFinished, test } from 'vitest';
import { FAULT_KINDS, planFaults } from '../src/drill/fault-plan.ts';
import { shop } from '../src/drill/shop/system.ts';
import { servicesOf } from '../src/drill/system.ts';

const MAIN = fileURLToPath(new URL('../dist/drill/main.js', import.meta.url));

function drill(args: string) {
  const child = spawn(process.execPath, [MAIN, ...args.split(' ')]);
  const output = { stdout: '', stderr: '' };
  child.stdout.on('data', (chunk) => (output.stdout += chunk));
  child.stderr.on('data', (chunk) => (output.stderr += chunk));
  const ended = once(child, 'close').then(([status]) => ({ status, ...output }));
  onTestFinished(async () => {
    child.kill();
    await ended;
  }, 60_000);
  return { child, output, ended };
}

/** What is left of the drill that printed this, on servers that must all be running. */
async function leftovers(stderr: string) {
  const [, logs, id] = /logs are in (.*drill_(\w+))$/m.exec(stderr)!;
  const stack = await Stack.find({ use: 'local' });
  expect(await stack.status()).toEqual({ kafka: true, registry: true, postgres: true });
  const admin = kafkaAdmin(stack.kafka, pino({ enabled: false }));
  const postgres = new Postgres({ url: stack.databaseUrl('postgres') });
  const topics = await admin.listTopics().finally(() => admin.close());
  const databases = await postgres.query<{ datname: string }>('select datname from pg_database');
  await postgres.close();
  const names = [...topics, ...databases.map(({ datname }) => datname), ...[logs!].filter(existsSync)];
  return names.filter((name) => name.includes(id!));
}

test('the shop keeps every guarantee through every kind of fault', { timeout: 420_000 }, async () => {
  const { status, stdout, stderr } = await drill('--seed 1 --json').ended;
  expect({ status, stderr }).toMatchObject({ status: 0, stderr: expect.stringContaining('Drill passed') });
  const summary = JSON.parse(stdout);
  expect(summary).toEqual({
    sagas: 2600,
    completed: 2600 - summary.cancelled,
    cancelled: expect.any(Number),
    faults: FAULT_KINDS.length,
    violations: 0,
    stuck: 0,
  });
  for (const kind of FAULT_KINDS) expect(stderr).toMatch(new RegExp(`, ${kind}(:|$)`, 'm'));
  expect(stderr).toMatch(/^[1-9]\d* undos came before their step/m);
  expect(await leftovers(stderr)).toEqual([]);
});

test('unruly handlers harm nobody but themselves', { timeout: 300_000 }, async () => {
  const { status, stdout, stderr } = await drill('--system unruly --sagas 800 --json').ended;
  expect({ status, stderr }).toMatchObject({ status: 0, stderr: expect.stringContaining('Drill passed') });
  expect(JSON.parse(stdout)).toMatchObject({ sagas: 800, faults: 4, violations: 0, stuck: 0 });
  expect(stderr).toMatch(
    /^[1-9]\d* handlers misbehaved.* [1-9]\d* cancels, [1-9]\d* resolves and [1-9]\d* begins/m,
  );
  expect(await leftovers(stderr)).toEqual([]);
});

test('the marketplace undoes in order, and never past its pivot', { timeout: 300_000 }, async () => {
  const { status, stdout, stderr } = await drill('--system marketplace --sagas 400 --faults 3 --json').ended;
  expect({ status, stderr }).toMatchObject({ status: 0, stderr: expect.stringContaining('Drill passed') });
  expect(JSON.parse(stdout)).toMatchObject({ sagas: 400, faults: 3, violations: 0, stuck: 0 });
  expect(stderr).toMatch(/^The order of [1-9]\d* undos was checked/m);
  expect(await leftovers(stderr)).toEqual([]);
});

test(
  'Ctrl-C with a service frozen and Postgres down leaves nothing behind',
  { timeout: 120_000 },
  async () => {
    let seed = 0;
    while (
      planFaults(seed, 2, servicesOf(shop))
        .map(({ kind }) => kind)
        .join() !== 'freeze,kill-postgres'
    )
      seed++;
    const { child, output, ended } = drill(`--seed ${seed} --sagas 100 --faults 2`);
    await expect.poll(() => output.stderr, { timeout: 90_000 }).toContain('kill-postgres');
    const services = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,args='], { encoding: 'utf8' })
      .split('\n')
      .map((line) => line.trim().split(/ +/))
      .filter(([, parent, ...args]) => Number(parent) === child.pid && args.join().includes('lifeline'));
    expect(services).toHaveLength(9);

    child.kill('SIGINT');
    const { status, stderr } = await ended;
    expect(status).toBe(130);
    for (const [pid] of services) expect(() => process.kill(Number(pid), 0)).toThrow('ESRCH');
    expect(await leftovers(stderr)).toEqual([]);
  },
);

test.for([
  ['--containers', 'they must be local processes'],
  ['--system tidy', 'Allowed choices are shop, unruly'],
  ['--brokers 2', 'Allowed choices are 1, 3'],
  ['--sagas many', 'Write a whole number from 20 to 200000'],
  ['--sagas 100 --faults 6', 'Raise --sagas to 120'],
])('%s is refused', async ([args, remedy]) => {
  expect(await drill(args!).ended).toEqual({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining(remedy!),
  });
});
