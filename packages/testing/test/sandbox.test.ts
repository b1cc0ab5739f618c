import { event, participant } from '@quadrille/core';
import { clusterFromEnvironment, kafkaAdmin } from '@quadrille/core/internal/cluster';
import { ownTopics } from '@quadrille/core/internal/wire';
import { type Sandbox, sandbox } from '@quadrille/testing';
import { pino } from 'pino';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';

const numbered = (name: string) =>
  event<{ n: number }>(name, { type: 'record', name, fields: [{ name: 'n', type: 'int' }] });
const [Asked, Answered] = [numbered('asked'), numbered('answered')];
const asker = participant('asker', { publishes: [Asked] });
const answerer = participant<{ answer: number }>('answerer', { publishes: [Answered] });

let box: Sandbox;
beforeAll(async () => {
  box = await sandbox([asker, answerer]);
});
afterAll(() => box.close());

test('reads back what was sent, by saga and by type', async () => {
  await box.send(Asked, 'saga-1', { n: 1 }, { ce_id: 'first', ce_source: undefined });
  await box.send(Asked, 'saga-2', { n: 2 });
  await box.send(Answered, 'saga-1', { n: 3 });

  const [asked, answered, ...others] = await box.events('saga-1');
  expect(asked).toMatchObject({ id: 'first', type: 'asked', sagaId: 'saga-1', data: { n: 1 } });
  expect(asked?.headers).not.toHaveProperty('ce_source');
  expect(answered).toMatchObject({ type: 'answered', headers: { ce_source: 'sandbox' } });
  expect(others).toEqual([]);
  expect((await box.waitFor(Asked, 'saga-2')).data.n).toBe(2);
});

test('repeats a record exactly, and shows one that is no event only as a record', async () => {
  const record = await box.send(Asked, 'saga-3', { n: 1 });
  await box.sendRaw(Asked, record, { key: 'saga-3', value: Buffer.from('not Avro') });

  expect((await box.eventsOf(Asked, 'saga-3')).map(({ id }) => id)).toEqual([
    record.headers.ce_id,
    record.headers.ce_id,
  ]);
  expect((await box.records(Asked)).map(({ value }) => String(value))).toContain('not Avro');
});

test('reads the journal', async () => {
  const time = new Date().toISOString();
  const note = {
    type: 'blocked',
    id: 'note-1',
    time,
    participant: 'asker',
    handler: 'ask',
    sagaId: 'saga-4',
  };
  await box.sendRaw(ownTopics.journal.name, { key: 'saga-4', value: Buffer.from(JSON.stringify(note)) });
  expect(await box.notes('saga-4')).toEqual([note]);
  expect(await box.notes('saga-5')).toEqual([]);
});

test('gives each participant its own database, and a process the same topics', async () => {
  await box.query(asker, 'CREATE TABLE mine ()');
  expect(await box.query(answerer, 'SELECT to_regclass($1) AS found', ['mine'])).toEqual([{ found: null }]);
  expect(box.env(asker).DATABASE_URL).toBe(box.databaseUrl(asker));
  expect(clusterFromEnvironment(box.env(asker)).topicFor('asked')).toBe(box.cluster.topicFor('asked'));
  expect(() => box.databaseUrl(participant('stranger'))).toThrow('no participant "stranger"');
});

test('says what it waited for', async () => {
  await expect(box.waitFor(Answered, 'saga-6', { timeout: '50ms' })).rejects.toThrow(
    'Waited 50ms for answered of saga-6.',
  );
});

test('closing removes its own topics and databases, and no others', async () => {
  const other = await sandbox([asker]);
  const bare = await other.createDatabase();
  await other.send(Asked, 'saga-7', { n: 1 });
  await other.close();

  const admin = kafkaAdmin(box.cluster.kafka, pino({ level: 'silent' }));
  onTestFinished(() => admin.close());
  const remaining = async () => (await admin.listTopics()).filter((topic) => topic.startsWith(other.prefix));
  await expect.poll(remaining, { timeout: 20_000 }).toEqual([]);
  for (const database of [asker, bare])
    await expect(other.query(database, 'SELECT 1')).rejects.toThrow('does not exist');

  await box.send(Asked, 'saga-7', { n: 2 });
  expect((await box.eventsOf(Asked, 'saga-7')).map(({ data }) => data.n)).toEqual([2]);
});

/** Never called: the type checker is the test. */
export function startIsTyped() {
  void box.start(asker);
  void box.start(answerer, { deps: { answer: 42 }, groupCommit: true });
  // @ts-expect-error Its dependencies are required.
  void box.start(answerer);
  // @ts-expect-error They are of the declared type.
  void box.start(answerer, { deps: { answer: '42' } });
  // @ts-expect-error Another kind of transaction needs its adapter.
  void box.start(participant<undefined, { orm: true }>('orm'), {});
}
