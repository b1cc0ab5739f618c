import confluent from '@kafkajs/confluent-schema-registry';
import { expect, test } from 'vitest';
import { benchOf, Started, Worked } from '../runtime/fixture.ts';
import { workerOf } from '../runtime/worker.ts';

const { worker } = workerOf();
const t = benchOf([worker]);

test('a program on @kafkajs/confluent-schema-registry can write to a step, and read its answer', async () => {
  const { registry, topicFor } = t.box.cluster;
  const theirs = new confluent.SchemaRegistry({ host: registry.url });
  const value = await theirs.encode(await theirs.getLatestSchemaId(`${topicFor(Started.name)}-value`), {
    n: 7,
  });
  await t.box.sendRaw(Started.name, { key: 'theirs', value });
  await t.box.start(worker);
  await t.box.waitFor(Worked, 'theirs');
  const [answer] = await t.box.records(Worked);
  expect({ ...(await theirs.decode(answer!.value!)) }).toEqual({ n: 7 });
});
