import { expect, test } from 'vitest';
import { definitionOf } from '../../src/declare/definition.ts';
import { participant } from '../../src/index.ts';
import type { KafkaAdmin, TopicDescription } from '../../src/kafka/admin.ts';
import { planProvisioning } from '../../src/provision/plan.ts';
import { createTopics, topicProblems } from '../../src/provision/topics.ts';

const IN_SYNC = 'min.insync.replicas';
const UNCLEAN = 'unclean.leader.election.enable';
const COPIES = 'default.replication.factor';
const STOCK = { [COPIES]: '1', [IN_SYNC]: '1', [UNCLEAN]: 'false' };
const definitions = [definitionOf(participant('idle'))];

/** A model of a cluster's topics, since a test cannot afford one of each size. three-brokers.soak.test.ts has real ones. */
function clusterOf(brokers: number, settings: object = {}, { showsDefaults = true } = {}) {
  const defaults = { ...STOCK, ...settings };
  const topics: TopicDescription[] = [];
  const stated: object[] = [];
  const admin = {
    describeCluster: async () => ({ brokers, defaults: showsDefaults ? defaults : {} }),
    listTopics: async () => topics.map(({ topic }) => topic),
    describeTopics: async () => topics,
    async createTopics(specs: TopicDescription[]) {
      for (const spec of specs) topics.push({ ...spec, config: { ...defaults, ...spec.config } });
      for (const { config } of specs) stated.push({ inSync: config[IN_SYNC], unclean: config[UNCLEAN] });
    },
  } as unknown as KafkaAdmin;
  async function run(act: typeof createTopics | typeof topicProblems, replicationFactor?: number) {
    const warnings: string[] = [];
    const result = await act(admin, definitions, { replicationFactor }, (line) => warnings.push(line));
    return { result, warnings };
  }
  return { topics, stated, run };
}

test.each<[string, number, object, number | undefined, number, object]>([
  ['three stock brokers', 3, {}, undefined, 3, { inSync: '2' }],
  ['nine', 9, {}, undefined, 3, { inSync: '2' }],
  ['two', 2, {}, undefined, 2, { inSync: '2' }],
  ['three, when asked for two copies', 3, {}, 2, 2, { inSync: '2' }],
  ['stricter defaults', 5, { [COPIES]: '5', [IN_SYNC]: '3' }, undefined, 5, {}],
  ['defaults that would take no write', 5, { [IN_SYNC]: '4' }, undefined, 3, { inSync: '3' }],
  ['unclean elections', 3, { [IN_SYNC]: '2', [UNCLEAN]: 'true' }, undefined, 3, { unclean: 'false' }],
])('topics on %s are safe, and pass', async (_, brokers, defaults, asked, copies, settings) => {
  const { topics, stated, run } = clusterOf(brokers, defaults);
  expect((await run(createTopics, asked)).warnings).toEqual([]);
  expect(topics.map(({ replicationFactor }) => replicationFactor)).toEqual([copies, copies, copies]);
  expect(stated).toEqual([settings, settings, settings]);
  expect(await run(topicProblems)).toEqual({ result: [], warnings: [] });
});

test('topics with one copy pass only when that was asked for, and always with a warning', async () => {
  const { run } = clusterOf(3);
  const warnings = [expect.stringContaining('can be lost with a single broker')];
  expect(await run(createTopics, 1)).toMatchObject({ warnings });
  expect(await run(topicProblems, 1)).toEqual({ result: [], warnings });
  expect(await run(createTopics)).toEqual({ result: [], warnings });
  expect((await run(topicProblems)).result.slice(0, 2)).toEqual([
    { name: 'quadrille.declarations', problem: 'has a replication factor of 1, not 2 or more' },
    { name: 'quadrille.declarations', problem: 'has min.insync.replicas=1, not 2 or more' },
  ]);
});

test('unclean elections that the brokers did not own up to are found on the topics', async () => {
  const { run } = clusterOf(3, { [UNCLEAN]: 'true' }, { showsDefaults: false });
  expect((await run(createTopics)).warnings).toEqual([expect.stringContaining(`${UNCLEAN}=true`)]);
  expect((await run(topicProblems)).result).toHaveLength(3);
});

test('the printed topics are safe whatever the brokers have as defaults', () => {
  for (const topic of planProvisioning(definitions).topics)
    expect(topic).toMatchObject({ replicationFactor: 3, config: { [IN_SYNC]: '2', [UNCLEAN]: 'false' } });
});
