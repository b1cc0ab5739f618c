import { afterAll, describe, expect, it } from 'vitest';
import { participant, type RunningParticipant, Unavailable } from '../../src/index.ts';
import { kafkaAdmin } from '../../src/kafka/admin.ts';
import { kafkaThrough } from '../../src/kafka/client/sockets.ts';
import { type TcpProxy, tcpProxy } from '../support/tcp-proxy.ts';
import { benchOf, Cancelled, gate, jobFlow, Refused, silent, Started, Undone, Worked } from './fixture.ts';
import { workerOf } from './worker.ts';

const proxies: TcpProxy[] = [];
async function proxyFor(target: string) {
  proxies.push(await tcpProxy(target));
  return proxies.at(-1)!;
}
afterAll(() => Promise.all(proxies.map((proxy) => proxy.close())));

const says = (running: RunningParticipant, problem: RegExp) => () =>
  running.health().problems.some((each) => problem.test(each));

// With no retries in the schedule, an outage that counted as a failure would be a dead letter.
describe.concurrent('an outage', () => {
  describe('of Postgres', () => {
    const { worker, runs } = workerOf({ retry: [] });
    const t = benchOf([worker]);

    it('delays the start, spends nothing when it cuts a handler off, and is named by the health check', async () => {
      const postgres = await proxyFor(t.box.databaseUrl(worker));
      postgres.cut();
      const starting = t.box.start(worker, { database: postgres.url(t.box.databaseUrl(worker)) });
      await t.box.until('a second try', () => postgres.accepted > 1);
      postgres.restore();
      const running = await starting;

      const resume = gate();
      runs.on('cut', async (tx, call) => call === 1 && (await resume.opened, await tx.query('select 1')));
      await t.box.send(Started, 'cut', { n: 1 });
      await t.box.until('the handler', () => runs.count('cut'));
      postgres.cut();
      resume.open();
      await t.box.until('the health check to say so', says(running, /^database: Postgres is unavailable/));
      await expect(running.transaction(async () => {})).rejects.toBeInstanceOf(Unavailable);
      postgres.restore();
      await t.box.waitFor(Worked, 'cut');

      // The commit reaches the server, and its reply is lost.
      runs.on('unsure', (_, call) => call === 1 && postgres.blackHole('replies'));
      await t.box.send(Started, 'unsure', { n: 1 });
      await t.reaches(worker, 'unsure', 'done');
      postgres.cut();
      postgres.restore();
      await t.box.waitFor(Worked, 'unsure');

      await t.box.until('health', () => running.health().ready);
      expect([await t.marks(worker, 'cut'), await t.marks(worker, 'unsure')]).toEqual([['run 1'], ['run 1']]);
      expect(await t.box.notes()).toEqual([]);
    });

    it('is told from a wrong password or database', async () => {
      const database = t.box.databaseUrl(worker).replace(/\/\w+$/, '/no_such_database');
      await expect(t.box.start(worker, { database })).rejects.toMatchObject({
        code: 'INVALID_CONFIGURATION',
      });
    });
  });

  describe('of the registry', () => {
    const { worker } = workerOf({ retry: [] });
    const t = benchOf([worker]);

    it('holds triggers back without failing them, and lets undos through', async () => {
      const registry = await proxyFor(t.box.cluster.registry.url);
      registry.cut();
      const running = await t.box.start(worker, {
        registry: { url: registry.url(t.box.cluster.registry.url) },
        groupCommit: true,
      });
      await t.box.send(Started, 'held', { n: 1 });
      await t.box.send(Cancelled, 'through', { n: 0 });
      await t.box.until('the health check to say so', says(running, /^schema registry/));
      await t.reaches(worker, 'through', 'blocked');
      registry.restore();
      await t.box.waitFor(Worked, 'held');
      await t.box.until('health', () => running.health().ready);
      expect(await t.box.notes('held')).toEqual([]);
    });
  });

  describe('of Kafka and the registry', () => {
    const boss = participant('boss');
    const job = boss.origin(jobFlow, {
      complete: { on: Worked, run: () => ({ n: 0 }) },
      cancel: { on: [Refused], deadline: '200ms', run: () => ({ n: 0 }) },
    });
    const t = benchOf([boss]);

    it('stops neither beginnings nor deadlines, and everything is published afterwards', async () => {
      const { kafka, registry } = t.box.cluster;
      const [broker, schemas] = [await proxyFor(kafka.brokers[0]!), await proxyFor(registry.url)];
      broker.cut();
      schemas.cut();
      const running = await t.box.start(boss, {
        kafka: kafkaThrough(kafka, broker),
        registry: { url: schemas.url(registry.url) },
      });
      await running.transaction((tx) => running.begin(tx, job, 'offline', { n: 1 }));
      expect(await running.waitForEnding(job, 'offline')).toBe('cancelled');
      await t.box.until('the health check to say so', says(running, /^publishing to .*job.started/));
      broker.restore();
      schemas.restore();
      await Promise.all([t.box.waitFor(Started, 'offline'), t.box.waitFor(Cancelled, 'offline')]);
      await t.box.until(
        'an empty outbox',
        async () => (await t.box.query(boss, 'select from quadrille.outbox')).length === 0,
      );
      await t.box.until('health', () => running.health().ready);
    });
  });

  describe('of one topic', () => {
    const { worker } = workerOf();
    const t = benchOf([worker]);

    it('delays only that topic', async () => {
      const admin = kafkaAdmin(t.box.cluster.kafka, silent);
      await admin.deleteTopics([t.box.cluster.topicFor(Worked.name)]);
      await admin.close();
      const running = await t.box.start(worker);
      await t.box.send(Started, 'saga', { n: 1 });
      await t.box.until('the health check to say so', says(running, /^publishing to .*job.worked/));
      await t.box.send(Cancelled, 'saga', { n: 0 });
      await t.box.waitFor(Undone, 'saga');
      await t.box.add(worker);
      expect((await t.box.waitFor(Worked, 'saga')).data).toEqual({ n: 1 });
    });
  });
});
