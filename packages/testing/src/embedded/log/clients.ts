import { QuadrilleError } from '@quadrille/core';
import type { Transport } from '@quadrille/core/internal/cluster';
import { memoryTransport } from '../../memory/transport.ts';
import type { Admin } from './changes.ts';
import { SharedLog } from './shared-log.ts';

/** Core knows this host and this key too. The name is reserved, and never resolves. */
export const EMBEDDED_HOST = 'embedded.invalid';
const CLIENTS = Symbol.for('quadrille.embedded-log');

/** Lets every copy of core in this process reach an embedded log. Until then core refuses its address. */
export function allowEmbeddedLog(): void {
  Reflect.set(globalThis, CLIENTS, { transport: embeddedTransport, admin: embeddedAdmin });
}

export function embeddedTransport(port: number): Transport {
  const log = new SharedLog(port);
  const local = memoryTransport(log);
  return {
    async send(topic, records) {
      await log.change({ type: 'append', topic, records, at: Date.now() });
      // Throws if there was no such topic to take them.
      log.partitionsOf(topic);
    },
    subscribe(options) {
      const subscription = local.subscribe(options);
      return {
        problem: () => subscription.problem() ?? log.problemWith(options.topics),
        lag: () => subscription.lag(),
        pause: () => subscription.pause(),
        close: () => subscription.close().then(() => log.change().catch(() => {})),
      };
    },
    async *read(options) {
      await log.change();
      yield* local.read(options);
    },
    offsets: (topics, group) => log.change().then(() => local.offsets(topics, group)),
    close: () => local.close().then(() => log.close()),
  };
}

export function embeddedAdmin(port: number): Admin {
  const log = new SharedLog(port);
  return {
    describeCluster: async () => ({ brokers: 1, defaults: {} }),
    fewestInSync: async () => 1,
    listTopics: () => log.change().then(() => [...log.topics.keys()].sort()),
    async describeTopics(names) {
      await log.change();
      const specs = names.flatMap((name) => log.topics.get(name) ?? []);
      return specs.map((spec) => ({ ...spec, replicationFactor: 1, config: spec.config ?? {} }));
    },
    createTopics: (specs) => log.change(...specs.map((spec) => ({ type: 'create', spec }) as const)),
    deleteTopics: (names) => log.change(...names.map((topic) => ({ type: 'delete', topic }) as const)),
    deleteGroups: (names) => log.change(...names.map((group) => ({ type: 'forget', group }) as const)),
    async setGroupOffsets(group, offsets) {
      await log.change();
      if (log.hasMembers(group)) {
        const message = `The group ${JSON.stringify(group)} still has members. Stop them before moving its offsets.`;
        throw new QuadrilleError('INVALID_CONFIGURATION', message);
      }
      await log.change(...offsets.map((offset) => ({ ...offset, type: 'commit', group }) as const));
    },
    close: () => log.close(),
  };
}
