import { kafkaTransport } from '@quadrille/core/internal/cluster';
import { pino } from 'pino';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { eventually, numbered, transportConformance } from '../../core/test/transport-conformance.ts';
import { embeddedAdmin, embeddedTransport } from '../src/embedded/log/clients.ts';
import { serveLog } from '../src/embedded/log/sequencer.ts';
import { SharedLog } from '../src/embedded/log/shared-log.ts';
import { Stack } from '../src/index.ts';

const server = await serveLog();
const admin = embeddedAdmin(server.port);
afterAll(() => admin.close().then(() => server.close()));

let names = 0;
async function newTopic(partitions: number) {
  const topic = `topic-${++names}`;
  await admin.createTopics([{ topic, partitions }]);
  return topic;
}

function client(port = server.port) {
  const transport = embeddedTransport(port);
  onTestFinished(() => transport.close());
  return transport;
}

describe('the embedded log', () => {
  transportConformance(() => ({ transport: client(), group: () => `group-${++names}`, topic: newTopic }));

  test('gives the unsettled records of a client that died to another', async () => {
    const topic = await newTopic(1);
    await client().send(topic, numbered(3));
    const dying = new SharedLog(server.port);
    dying.join({ group: 'g', topics: [topic] });
    await dying.change({ type: 'commit', topic, partition: 0, group: 'g', offset: 1 });

    const [heir, offsets] = [client(), [] as number[]];
    heir.subscribe({
      group: 'g',
      topics: [topic],
      onDeliveries: (deliveries) => offsets.push(...deliveries.map(({ record }) => record.offset)),
    });
    await heir.offsets([topic]);
    expect(offsets).toEqual([]);
    await dying.close();
    await eventually(() => expect(offsets).toEqual([1, 2]));
  });

  test('is an outage once its process has gone', async () => {
    const gone = await serveLog();
    await gone.close();
    await expect(client(gone.port).send('any', numbered(1))).rejects.toMatchObject({ name: 'Unavailable' });
  });
});

test('a process that was not started for the embedded mode refuses its address', () => {
  const key = Symbol.for('quadrille.embedded-log');
  const clients = Reflect.get(globalThis, key);
  Reflect.deleteProperty(globalThis, key);
  onTestFinished(() => void Reflect.set(globalThis, key, clients));
  expect(() => kafkaTransport({ brokers: ['embedded.invalid:1'] }, pino())).toThrow('for trying and testing');
});

test('the embedded mode says what it is, ends with its owner, and cannot be detached', async () => {
  const lines: string[] = [];
  const stack = await Stack.open({
    env: { QUADRILLE_STACK: 'embedded' },
    progress: (line) => lines.push(line),
  });
  expect(lines).toEqual([expect.stringContaining('for trying and testing')]);
  expect((await fetch(`${stack.registry.url}/config`)).status).toBe(200);
  await stack.close();
  expect(await stack.status()).toEqual({ kafka: false, registry: false, postgres: false });
  await expect(fetch(`${stack.registry.url}/config`)).rejects.toThrow('fetch failed');
  await expect(Stack.open({ use: 'embedded', detach: true })).rejects.toThrow('cannot be left running');
});

test('a mistake in the addresses is not taken for a machine with no servers', async () => {
  const opening = Stack.open({ orEmbedded: true, env: { DATABASE_URL: 'postgres://127.0.0.1/x' } });
  await expect(opening).rejects.toThrow('Set all three');
});
