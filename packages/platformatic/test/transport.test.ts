import { execFile } from 'node:child_process';
import { channel } from 'node:diagnostics_channel';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { kafkaHarness, otherClient, stack } from '../../core/test/kafka/harness.ts';
import { tcpProxy } from '../../core/test/support/tcp-proxy.ts';
import {
  committed,
  eventually,
  member,
  numbered,
  numbersOf,
  range,
  readAll,
  sorted,
} from '../../core/test/transport-conformance.ts';
import { platformatic } from '../src/index.ts';

test("the shared tests run on the library, and its clients have the options' id", async () => {
  const ids: string[] = [];
  const onInstance = (event: unknown) =>
    void ids.push((event as { instance: { clientId: string } }).instance.clientId);
  channel('plt:kafka:instances').subscribe(onInstance);
  onTestFinished(() => channel('plt:kafka:instances').unsubscribe(onInstance));
  const kafka = kafkaHarness({ clientId: 'billing' });
  await kafka.transport.send(await kafka.topic(1), numbered(1));
  expect(ids).toContain('billing');
});

test.each([
  ['to it', undefined, platformatic],
  ['back', platformatic, undefined],
])('a running group switches %s, one member at a time', async (_, before, after) => {
  const kafka = kafkaHarness({ sessionTimeout: '2s' });
  const [topics, group] = [[await kafka.topic(2), await kafka.topic(2)], kafka.group()];
  const sendTen = (first: number) =>
    Promise.all(topics.map((topic) => kafka.transport.send(topic, numbered(10, { first }))));
  const join = (transport: typeof before) =>
    member(kafka.connect({ ...stack.kafka, transport }), { group, topics, settle: true });

  const old = join(before);
  await sendTen(0);
  await old.received(20);
  const young = join(after);
  await young.joined();
  await sendTen(10);
  await eventually(() => expect(old.deliveries.length + young.deliveries.length).toBe(40));
  // Each has one partition, and the same one of both topics.
  const shares = [old.deliveries.slice(20), young.deliveries].map((deliveries) => [
    ...new Set(deliveries.map(({ record }) => record.partition)),
  ]);
  expect(sorted(shares.flat())).toEqual([0, 1]);

  await old.subscription.close();
  await sendTen(20);
  await eventually(() =>
    expect(sorted([...old.numbers(), ...young.numbers()])).toEqual(range(30).flatMap((n) => [n, n])),
  );
});

test("reads none of a producer's aborted transactions, however many one answer holds", async () => {
  const kafka = kafkaHarness();
  const topic = await kafka.topic(1);
  const producer = await otherClient().producer({
    transactionalId: topic,
    idempotent: true,
    maxInFlightRequests: 1,
  });
  for (const n of range(5)) {
    const transaction = await producer.transaction();
    await transaction.send({ topic, messages: [{ value: String(n) }] });
    await (n % 2 === 0 ? transaction.commit() : transaction.abort());
  }
  await eventually(async () =>
    expect(numbersOf(await readAll(kafka.transport, { topics: [topic] }))).toEqual([0, 2, 4]),
  );
});

test('asks another broker after one that takes connections and never answers', async () => {
  const kafka = kafkaHarness();
  const silent = await tcpProxy(stack.kafka.brokers[0]!);
  onTestFinished(() => silent.close());
  silent.blackHole();
  const topic = await kafka.topic(1);
  const transport = kafka.connect({ brokers: [`${silent.host}:${silent.port}`, ...stack.kafka.brokers] });
  const first = transport.offsets([topic]).catch(() => undefined);
  await eventually(() => expect(silent.withheld).toBeGreaterThan(0));
  silent.cut();
  silent.blackHole();
  await first;
  expect(await transport.offsets([topic])).toHaveLength(1);
});

test('a connection that is reset while it logs in is an outage, and does not end the process', async () => {
  const kafka = kafkaHarness();
  const { proxy, transport } = await kafka.proxied({
    sasl: { mechanism: 'plain', username: 'a', password: 'b' },
  });
  proxy.blackHole();
  const asking = transport.offsets(['any']).catch((error: unknown) => error);
  await eventually(() => expect(proxy.withheld).toBeGreaterThan(0));
  proxy.cut();
  expect(await asking).toMatchObject({ name: 'Unavailable' });
});

test('KAFKA_TRANSPORT finds the built package, which lets the process end', async () => {
  const kafka = kafkaHarness();
  const [topic, group] = [await kafka.topic(1), kafka.group()];
  const script = `
    import { pino } from 'pino';
    import { chosenTransport } from '../core/dist/host/chosen-transport.js';
    import { kafkaTransport } from '../core/dist/kafka/transport.js';
    const { kafka, topic, group } = JSON.parse(process.argv[1]);
    const choice = await chosenTransport('@quadrille/platformatic', 'main.js');
    console.log(choice.name);
    const transport = kafkaTransport({ ...kafka, transport: choice }, pino({ level: 'silent' }));
    await transport.send(topic, [{ key: 'key', value: null, headers: {} }]);
    const [delivery] = await new Promise((onDeliveries) => transport.subscribe({ group, topics: [topic], onDeliveries }));
    delivery.settle();
    await transport.close();`;
  const output = await promisify(execFile)(
    process.execPath,
    ['--input-type=module', '-e', script, JSON.stringify({ kafka: stack.kafka, topic, group })],
    { cwd: new URL('..', import.meta.url), timeout: 30_000 },
  );
  expect(output).toEqual({ stdout: 'platformatic\n', stderr: '' });
  expect(await committed(kafka.transport, topic, group)).toEqual([1]);
});
