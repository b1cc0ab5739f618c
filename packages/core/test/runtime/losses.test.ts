import { readFileSync } from 'node:fs';
import { Registry } from 'prom-client';
import { describe, expect, it, onTestFinished } from 'vitest';
import { type EventType, participant } from '../../src/index.ts';
import { kafkaAdmin } from '../../src/kafka/admin.ts';
import { otherClient } from '../kafka/harness.ts';
import { benchOf, Cancelled, counted, migrations, silent, Started, write } from './fixture.ts';
import { workerOf } from './worker.ts';

const longAgo = { ce_sagastart: new Date(Date.now() - 3 * 3_600_000).toISOString() };

describe('what Kafka loses', () => {
  const t = benchOf([]);
  let readers = 0;

  /** A reaction with a topic, a group and a database of its own. */
  async function newReader() {
    const Noted = counted(`noted.n${++readers}`);
    const reader = participant(`reader-${readers}`, { migrations });
    reader.reaction('note', { on: Noted, run: ({ tx, sagaId }) => write(tx, sagaId, 'noted') });
    await t.box.add(reader);
    const send = async (...sagaIds: string[]) => {
      for (const sagaId of sagaIds) await t.box.send(Noted, sagaId, { n: 1 }, longAgo);
    };
    const noted = (sagaId: string) =>
      t.box.until(`${sagaId} to be noted`, async () => (await t.marks(reader, sagaId)).length > 0);
    /** Runs until it has read a new record, and stops with its notes published. */
    async function catchUp(options = {}) {
      const running = await t.box.start(reader, options);
      const sagaId = crypto.randomUUID();
      await t.box.send(Noted, sagaId, { n: 1 });
      await noted(sagaId);
      await drained(reader);
      await running.stop();
    }
    return { reader, Noted, topic: t.box.cluster.topicFor(Noted.name), send, catchUp };
  }

  const drained = (who: { name: string }) =>
    t.box.until(
      'the outbox',
      async () => (await t.box.query(who, 'select from quadrille.outbox')).length === 0,
    );
  const notesOf = async ({ name }: { name: string }) =>
    (await t.box.notes()).filter((note) => note.participant === name);

  async function expireRecords({ name }: EventType) {
    const [admin, topic] = [await otherClient().admin(), t.box.cluster.topicFor(name)];
    await admin.fetchTopicOffsets(topic);
    await admin.deleteTopicRecords({ topic, partitions: [{ partition: 0, offset: '-1' }] });
  }

  function admin() {
    const opened = kafkaAdmin(t.box.cluster.kafka, silent);
    onTestFinished(() => opened.close());
    return opened;
  }
  const expireOffsets = ({ name }: { name: string }) => admin().deleteGroups([t.box.prefix + name]);

  it('is reported once, as a note and a metric, whether or not the partition had been read before', async () => {
    const { worker } = workerOf();
    await t.box.add(worker);
    const topic = t.box.cluster.topicFor(Cancelled.name);
    const lastLoss = async (metrics: Registry) => {
      const { values } = await metrics.getSingleMetric('quadrille_last_loss_timestamp_seconds')!.get();
      return values.filter(({ value }) => value > 0).map(({ labels }) => labels);
    };

    const metrics = new Registry();
    let running = await t.box.start(worker, { metrics });
    await t.box.until('every topic to be taken up', async () => {
      return (await t.box.query(worker, 'select from quadrille.positions')).length === 4;
    });
    expect(await lastLoss(metrics)).toEqual([]);
    for (const round of ['first', 'second']) {
      await running.stop();
      for (const n of [1, 2]) await t.box.send(Cancelled, `${round} ${n}`, { n });
      await expireRecords(Cancelled);
      await t.box.send(Cancelled, round, { n: 0 });
      running = await t.box.start(worker, { metrics });
      await t.reaches(worker, round, 'blocked');
    }
    await running.stop();

    // An instance that died before it had committed past the loss leaves the next to meet it again.
    await admin().setGroupOffsets(t.box.prefix + worker.name, [{ topic, partition: 0, offset: 3 }]);
    await t.box.query(worker, 'update quadrille.positions set next = 3 where topic = $1', [topic]);
    await t.box.start(worker, { metrics });
    await t.box.send(Cancelled, 'last', { n: 0 });
    await t.reaches(worker, 'last', 'blocked');
    await drained(worker);
    const common = { type: 'records-lost', handler: 'work', sagaId: null, topic, partition: 0 };
    expect((await notesOf(worker)).filter(({ type }) => type !== 'empty-undo')).toMatchObject([
      { ...common, from: 0, to: 2 },
      { ...common, from: 3, to: 5 },
    ]);
    expect(await lastLoss(metrics)).toEqual([{ participant: 'worker', topic, lost: 'records' }]);
  });

  it("can be mended by the manual's steps, when it is an ending", async () => {
    const { worker } = workerOf({}, 'mended');
    await t.box.add(worker);
    const first = await t.box.start(worker);
    await t.box.send(Started, 'held', { n: 1 }, longAgo);
    await t.box.send(Started, 'young', { n: 1 });
    await Promise.all([t.reaches(worker, 'held', 'done'), t.reaches(worker, 'young', 'done')]);
    await first.stop();
    await t.box.send(Cancelled, 'held', { n: 0 }, longAgo);
    await expireRecords(Cancelled);
    await t.box.start(worker);

    const query = readFileSync(new URL('missing-endings.sql', import.meta.url), 'utf8');
    expect(await t.box.query(worker, query)).toEqual([{ saga_id: 'held' }]);
    await t.box.send(Cancelled, 'held', { n: 0 });
    await t.reaches(worker, 'held', 'undone');
  });

  it('is nothing on a first start, nor when records go after they were read', async () => {
    const { reader, Noted, send, catchUp } = await newReader();
    await send('before its time');
    await expireRecords(Noted);
    await catchUp();
    await expireRecords(Noted);
    await catchUp();
    expect(await notesOf(reader)).toEqual([]);
  });

  it('makes a dead letter of no pruned event when offsets expire, but of an old one that was never read', async () => {
    const { reader, topic, send, catchUp } = await newReader();
    await send('read 1', 'read 2');
    await catchUp();
    const pruning = await t.box.start(reader, { pruneAfter: '2h' });
    await t.box.until('the pruning', async () => {
      return (await t.box.query(reader, 'select from quadrille.inbox')).length === 1;
    });
    await pruning.stop();
    await send('never read');
    await expireOffsets(reader);

    await catchUp();
    await t.note('never read', 'dead-letter');
    expect(await notesOf(reader)).toMatchObject([
      { type: 'offset-lost', topic, partition: 0 },
      { type: 'dead-letter', sagaId: 'never read', cause: { kind: 'too-old' } },
    ]);
    expect(await t.marks(reader, 'read 1')).toEqual(['noted']);
  });

  it('counts only the unread records when offsets and records have both expired', async () => {
    const { reader, Noted, send, catchUp } = await newReader();
    await catchUp();
    await send('unread 1', 'unread 2');
    await Promise.all([expireRecords(Noted), expireOffsets(reader)]);
    await catchUp();
    expect(await notesOf(reader)).toMatchObject([
      { type: 'offset-lost' },
      { type: 'records-lost', from: 1, to: 3 },
    ]);
  });

  it("is reported when an offset is past the log's end, and what it stepped over is read", async () => {
    const { reader, topic, send, catchUp } = await newReader();
    await catchUp();
    await send('stepped over');
    await admin().setGroupOffsets(t.box.prefix + reader.name, [{ topic, partition: 0, offset: 100 }]);
    await catchUp();
    expect(await notesOf(reader)).toMatchObject([{ type: 'offset-lost', topic, pastEnd: { offset: 100 } }]);
    expect(await t.marks(reader, 'stepped over')).toEqual(['noted']);
  });

  it('does not pass off the records of a topic made anew as read', async () => {
    const { reader, topic, send, catchUp } = await newReader();
    await send('of the first log');
    await catchUp({ pruneAfter: '1d' });
    await t.box.query(reader, `update quadrille.participants set pruned_before = now() - interval '2 hours'`);
    await admin().deleteTopics([topic]);
    await t.box.until('the topic to go', async () => !(await admin().listTopics()).includes(topic));
    await admin().createTopics([{ topic, partitions: 1 }]);
    await send('new 1', 'new 2', 'new 3');
    await catchUp();
    expect((await notesOf(reader)).map(({ type, sagaId }) => `${type} ${sagaId}`).toSorted()).toEqual([
      'dead-letter new 1',
      'dead-letter new 2',
      'dead-letter new 3',
      'offset-lost null',
    ]);
  });
});
