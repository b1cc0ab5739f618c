import { setMaxListeners } from 'node:events';
import type { KafkaOptions } from '@quadrille/core';
import type { Transport } from '@quadrille/core/internal/cluster';
import { milliseconds } from '@quadrille/core/internal/text';
import type { Logger } from 'pino';
import { Clients } from './clients.ts';
import { Logs } from './logs.ts';
import { read } from './read.ts';
import { GroupSubscription } from './subscription.ts';
import { TopicProducer } from './topic-producer.ts';

export function platformaticTransport(
  kafka: KafkaOptions & { readonly clientId: string },
  log: Logger,
): Transport {
  const sessionTimeout = milliseconds(kafka.sessionTimeout ?? '10s', "Kafka's sessionTimeout");
  const clients = new Clients(kafka);
  const logs = new Logs(clients);
  const producers = new Map<string, TopicProducer>();
  const subscriptions = new Set<GroupSubscription>();
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);

  return {
    send(topic, records) {
      let producer = producers.get(topic);
      if (!producer) producers.set(topic, (producer = new TopicProducer(logs, topic, closing.signal)));
      return producer.send(records);
    },

    subscribe(subscribeOptions) {
      const groupLog = log.child({ group: subscribeOptions.group });
      const subscription = new GroupSubscription(clients, subscribeOptions, sessionTimeout, groupLog);
      subscriptions.add(subscription);
      if (closing.signal.aborted) void subscription.close();
      return subscription;
    },

    read: (readOptions) => read(new Logs(clients), readOptions, closing.signal, log),

    offsets: (topics, group) => logs.describe(topics, group),

    async close() {
      closing.abort();
      await Promise.all([...subscriptions].map((subscription) => subscription.close()));
      logs.close();
    },
  };
}
