import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, quadrille, ROOT } from './quadrille.ts';

const OURS = ['core', 'cli', 'testing'].map((name) => [`@quadrille/${name}`, 'workspace:*']);
const SHOP = ['order', 'inventory', 'payment', 'points'].map((name) => `services/${name}/src/participant.ts`);
const MARKETPLACE = ['orders', 'payments', 'warehouse'].map((name) => `examples/marketplace/src/${name}.ts`);
const PROVED = 'Passed: 0 errors, 0 warnings.';

function projectOf(modules: string[], files = {}) {
  const config = { participants: modules.map((path) => (path in files ? path : join(ROOT, path))) };
  const manifest = { type: 'module', dependencies: Object.fromEntries(OURS) };
  const cwd = folderWith({ 'package.json': manifest, 'quadrille.config.json': config, ...files });
  return {
    cwd,
    add: (name: string, ...flags: string[]) => quadrille(['new', name, '--in', '.', ...flags], { cwd }),
    list: (name: string) => {
      config.participants.push(`${name}/src/participant.ts`);
      writeFileSync(join(cwd, 'quadrille.config.json'), JSON.stringify(config));
    },
    /** Runs a script of a new package, and returns all that it printed. */
    script: (name: string, script: string) => {
      const { scripts } = JSON.parse(readFileSync(join(cwd, name, 'package.json'), 'utf8'));
      const PATH = join(ROOT, 'node_modules/.bin') + delimiter + process.env.PATH;
      const env = { ...process.env, PATH, NO_COLOR: '1' };
      return new Promise<string>((resolve, reject) =>
        execFile('sh', ['-c', scripts[script]], { cwd: join(cwd, name), env }, (error, stdout, stderr) =>
          error ? reject(new Error(stdout + stderr)) : resolve(stdout),
        ),
      );
    },
  };
}

test('a step that joins the shop compiles, is proved with it, and passes its tests', async () => {
  const { add, script } = projectOf(SHOP);
  expect((await add('gift-wrap', '--join', 'order', '--on', 'payment.charged')).code).toBe(0);
  expect(await script('gift-wrap', 'check')).toContain(PROVED);
  expect(await script('gift-wrap', 'test')).toMatch(/Tests +2 passed/);
}, 180_000);

test("three new services serve the commands that the marketplace's warehouse would", async () => {
  const { add, list, script } = projectOf(MARKETPLACE.slice(0, 2));
  expect((await add('stock', '--join', 'checkout')).stderr).toContain(
    'stock.requested, label.requested, parcel.requested',
  );
  for (const name of ['stock', 'label']) {
    expect((await add(name, '--join', 'checkout', '--on', `${name}.requested`)).code).toBe(0);
    list(name);
  }
  expect((await add('parcel', '--join', 'checkout')).stdout).toContain('command "ship-parcel"');
  expect(await script('parcel', 'check')).toContain(PROVED);
  expect(await script('parcel', 'test')).toMatch(/Tests +1 passed/);
  expect(await script('stock', 'test')).toMatch(/Tests +2 passed/);
}, 180_000);

test('where a plan lacks nothing, it offers a new command', async () => {
  const { add, script } = projectOf(MARKETPLACE);
  expect((await add('gift-wrap', '--join', 'checkout')).stdout).toContain('a new version of the plan');
  expect(await script('gift-wrap', 'check')).toMatch(/never-runs[^]*Passed: 0 errors, 1 warning/);
}, 180_000);

const originOf = (start: string) => ({
  'desk.ts': `import { event, flow, participant } from '@quadrille/core';
    const Done = event('job.done');
    const job = flow('job', { version: 3, starts: ${start}, completes: event('job.completed'), cancels: event('job.cancelled', 'reason') });
    export const desk = participant('desk');
    desk.step(job, 'work', { on: job.starts, succeeds: Done, run() {}, undo: { emits: event('job.undone'), run() {} } });
    desk.origin(job, { complete: { on: Done, run() {} }, cancel: { on: [], deadline: '1m', run() {} } });`,
});

test('a flow whose events need no file gives a package with none', async () => {
  const { cwd, add, script } = projectOf(['desk.ts'], originOf("event('job.opened')"));
  await add('audit', '--join', 'job');
  expect(readdirSync(join(cwd, 'audit'))).not.toContain('schemas');
  expect(await script('audit', 'check')).toContain(PROVED);
}, 180_000);

test("the data in its tests fits any trigger's schema", async () => {
  const record = (name: string, ...types: unknown[]) => ({
    type: 'record',
    name,
    fields: types.map((type, index) => ({ name: `field${index}`, type })),
  });
  const schema = record(
    'Opened',
    'boolean',
    'double',
    'bytes',
    ['Opened', 'null'],
    ['int', 'long'],
    { type: 'map', values: 'int' },
    { type: 'fixed', name: 'Four', size: 4 },
    { type: 'enum', name: 'Size', symbols: ['SMALL'], default: 'SMALL' },
    { type: 'int', logicalType: 'date' },
    { type: 'string', logicalType: 'uuid' },
    { type: 'bytes', logicalType: 'decimal', precision: 4, scale: 4 },
    ...['timestamp-millis', 'timestamp-nanos'].map((logicalType) => ({ type: 'long', logicalType })),
    [record('Left', 'int'), record('Right', 'int')],
  );
  const { add, script } = projectOf(['desk.ts'], originOf(`event('job.opened', ${JSON.stringify(schema)})`));
  await add('audit', '--join', 'job');
  expect(await script('audit', 'check')).toContain(PROVED);
  expect(await script('audit', 'test')).toMatch(/Tests +2 passed/);
}, 180_000);

test.for([
  ['audit --join jobs', 'Choose one of job;'],
  ['audit --join job --on job.undone', 'Give --on one of job.opened, job.done.'],
  ['audit --on job.done', 'Name that flow with --join.'],
  ['desk --join job', 'has a participant "desk" already'],
  ['job --join job', 'has an event "job.done" already'],
])('"%s" is refused, and writes nothing', async ([line, remedy]) => {
  const { cwd, add } = projectOf(['desk.ts'], originOf("event('job.opened')"));
  const [name, ...flags] = line!.split(' ');
  expect(await add(name!, ...flags)).toMatchObject({ code: 2, stderr: expect.stringContaining(remedy!) });
  expect(existsSync(join(cwd, name!))).toBe(false);
});

test.for([
  ['reserve-stock', 'has a command "reserve-stock" already'],
  ['stock', 'has an event "stock.requested" already'],
])('a new command is not named %s, which the plan uses', async ([name, remedy]) => {
  expect((await projectOf(MARKETPLACE).add(name!, '--join', 'checkout')).stderr).toContain(remedy);
});

test("it joins another repository's flow from its declarations, before the point of no return", async () => {
  const module = 'examples/marketplace/test/variants/choreographed.ts';
  const { add, script } = projectOf([], {
    'others.json': (await quadrille(['check', module, '--declarations'])).stdout,
    'quadrille.config.json': { declarations: ['others.json'] },
  });
  const after = (event: string) => add('audit', '--join', 'checkout', '--on', event);
  expect((await after('parcel.shipped')).stderr).toContain('comes after the point of no return');
  expect((await after('card.authorised')).code).toBe(0);
  expect(await script('audit', 'check')).toContain(PROVED);
}, 180_000);

test('with a flow of its own, it passes its tests', async () => {
  const { add, script } = projectOf([]);
  await add('billing');
  expect(await script('billing', 'test')).toMatch(/Tests +3 passed/);
}, 180_000);
