import { pino } from 'pino';
import { expect, onTestFinished, test } from 'vitest';
import { sparePort } from '../../../../infra/src/shop/ports.ts';
import { BrokerCluster } from '../../../testing/src/internal.ts';
import { definitionOf } from '../../src/declare/definition.ts';
import { participant } from '../../src/index.ts';
import { kafkaAdmin } from '../../src/kafka/admin.ts';
import { createTopics, topicProblems } from '../../src/provision/topics.ts';

test('brokers whose defaults would lose events get safe topics, and older topics are found out', async () => {
  const settings = () => ({
    'default.replication.factor': 1,
    'min.insync.replicas': 1,
    'unclean.leader.election.enable': 'true',
  });
  const cluster = await BrokerCluster.start({ sparePort, settings });
  onTestFinished(() => cluster.close());
  const admin = kafkaAdmin(cluster.kafka, pino({ enabled: false }));
  onTestFinished(() => admin.close());
  const definitions = [definitionOf(participant('idle'))];
  const warnings: string[] = [];
  const warn = (line: string) => void warnings.push(line);

  const config = { 'cleanup.policy': 'compact' };
  await admin.createTopics([{ topic: 'quadrille.declarations', partitions: 1, config }]);
  const created = await createTopics(admin, definitions, {}, warn);
  const safe = {
    replicationFactor: 3,
    config: { 'min.insync.replicas': '2', 'unclean.leader.election.enable': 'false' },
  };
  expect(await admin.describeTopics(created)).toMatchObject([safe, safe]);
  expect(warnings).toEqual([expect.stringContaining(': quadrille.declarations. Change that')]);
  expect(await topicProblems(admin, definitions, {}, warn)).toEqual(
    [
      'has a replication factor of 1, not 2 or more',
      'has min.insync.replicas=1, not 2 or more',
      'has unclean.leader.election.enable=true, not false',
    ].map((problem) => ({ name: 'quadrille.declarations', problem })),
  );
}, 300_000);
