import { expect, test } from 'vitest';
import { benchOf, jobFlow, Refused, Started, Worked } from '../../core/test/runtime/fixture.ts';
import { participant } from '../../core/src/index.ts';
import { platformatic } from '../src/index.ts';

const app = participant('app');
const job = app.origin(jobFlow, {
  complete: { on: Worked, run: () => ({ n: 0 }) },
  cancel: { on: [Refused], deadline: '1h', run: () => ({ n: 0 }) },
});
const t = benchOf([app]);

test('a participant sends and receives through it', async () => {
  const { brokers } = t.box.cluster.kafka;
  const kafka = { brokers, transport: platformatic };
  const sagas = await t.box.start(app, { kafka });
  await sagas.transaction((tx) => sagas.begin(tx, job, 'one', { n: 1 }));
  expect((await t.box.waitFor(Started, 'one')).data).toEqual({ n: 1 });
  await t.box.send(Worked, 'one', { n: 1 });
  expect((await t.box.waitFor(jobFlow.completes, 'one')).data).toEqual({ n: 0 });
});
