import { join } from 'node:path';
import { event, participant } from '@quadrille/core';
import { sandbox, simulate } from '@quadrille/testing';
import { afterAll, expect, test } from 'vitest';
import { doorman, visit, visitFlow } from './doorman.ts';
import { folderWith, quadrille } from './quadrille.ts';

const MODULE = join(import.meta.dirname, 'doorman.ts');
const GUESTS = ['friend', 'stranger'];
const box = await sandbox([doorman], { partitions: 1 });
afterAll(() => box.close());
const env = box.env(doorman);

async function registered(name: string) {
  const response = await fetch(
    `${box.cluster.registry.url}/subjects/${box.prefix}${name}-value/versions/latest`,
  );
  return JSON.parse(((await response.json()) as { schema: string }).schema);
}

test('they are registered as plain records, which must never change', async () => {
  expect(await registered('visit.made')).toEqual({ type: 'record', name: 'VisitMade', fields: [] });
  expect(await registered('visit.called-off')).toEqual({
    type: 'record',
    name: 'VisitCalledOff',
    fields: [{ name: 'reason', type: 'string', default: '' }],
  });
  expect((await quadrille(['provision', '--verify', MODULE], { env })).code).toBe(0);
});

test('check proves their flow', async () => {
  expect((await quadrille(['check', '--strict', MODULE])).stdout).toContain('Passed: 0 errors, 0 warnings.');
});

test('they carry sagas to both endings, and replay finds no difference', async () => {
  const running = await box.start(doorman);
  for (const id of GUESTS) await running.transaction((tx) => running.begin(tx, visit, id, {}));
  expect((await box.waitFor(visitFlow.completes, 'friend')).data).toEqual({});
  expect((await box.waitFor(visitFlow.cancels, 'stranger')).data).toEqual({ reason: 'Not listed.' });
  await running.stop();

  const flags = ['--into', 'doorman', '--module', MODULE, '--scratch', box.databaseUrl(doorman)];
  const { stderr } = await quadrille(['replay', ...flags], { env });
  expect(stderr).toContain('Replayed 2 sagas into doorman: 0 differ.');
});

test('simulate runs them', async () => {
  const [run] = await simulate(
    async (world) => {
      const running = await world.start(doorman);
      for (const id of GUESTS)
        world.act(id, () => running.transaction((tx) => running.begin(tx, visit, id, {})));
    },
    { runs: 1, without: ['deadlines'] },
  );
  expect(Object.fromEntries(run!.endings)).toEqual({ friend: 'completed', stranger: 'cancelled' });
});

test('one can gain a reason and then a generated file, and still read what was sent before', async () => {
  const [bare, withReason] = [event('bell.rung'), event('bell.rung', 'reason')];
  await box.add(participant('bell', { publishes: [bare] }));
  await box.send(bare, 'first', {});
  await box.add(participant('bell', { publishes: [withReason] }));
  await box.send(withReason, 'second', { reason: 'Post.' });

  const fields = [
    { name: 'reason', type: 'string', default: '' },
    { name: 'times', type: 'int', default: 1 },
  ];
  const cwd = folderWith({
    'package.json': { type: 'module' },
    'quadrille.config.json': {
      participants: ['bell.ts'],
      schemas: { folder: 'schemas', generated: 'events.ts' },
    },
    'schemas/bell.rung.avsc': { type: 'record', name: 'BellRung', fields },
    'bell.ts': `import { participant } from '@quadrille/core';
      import { BellRung } from './events.ts';
      export const bell = participant('bell', { publishes: [BellRung] });`,
  });
  expect((await quadrille(['generate'], { cwd })).code).toBe(0);
  expect(await quadrille(['provision'], { cwd, env: box.env({ name: 'bell' }) })).toMatchObject({ code: 0 });

  const seen = await box.eventsOf(event('bell.rung', await registered('bell.rung')));
  expect(seen.map(({ data }) => data)).toEqual([
    { reason: '', times: 1 },
    { reason: 'Post.', times: 1 },
  ]);
});
