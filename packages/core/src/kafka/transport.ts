import { setMaxListeners } from 'node:events';
import type { Logger } from 'pino';
import { milliseconds } from '../declare/duration.ts';
import { namedClient } from '../transport/client-id.ts';
import type { KafkaOptions } from '../transport/options.ts';
import type { Transport } from '../transport/transport.ts';
import { Brokers } from './client/brokers.ts';
import { describeOffsets } from './client/offsets.ts';
import { read } from './consume/read.ts';
import { KafkaSubscription } from './consume/subscription.ts';
import { embeddedClient } from './embedded.ts';
import { TopicProducer } from './produce/topic-producer.ts';

/**
 * `send` and `offsets` reject with `Unavailable` in an outage, and with a `QuadrilleError` for a
 * missing topic (`NOT_PROVISIONED`) or a record that the broker will never take (`INVALID_EVENT`).
 */
export function kafkaTransport(given: KafkaOptions, log: Logger, who = 'client'): Transport {
  const embedded = embeddedClient<Transport>('transport', given);
  if (embedded) return embedded;
  const options = namedClient(given, who);
  const sessionTimeout = milliseconds(options.sessionTimeout ?? '10s', "Kafka's sessionTimeout");
  const brokers = new Brokers(options, log);
  const producers = new Map<string, TopicProducer>();
  const subscriptions = new Set<KafkaSubscription>();
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);

  return {
    send(topic, records) {
      let producer = producers.get(topic);
      if (!producer) producers.set(topic, (producer = new TopicProducer(brokers, topic)));
      return producer.send(records);
    },

    subscribe(subscribeOptions) {
      const groupLog = log.child({ group: subscribeOptions.group });
      const subscription = new KafkaSubscription(
        new Brokers(options, groupLog),
        subscribeOptions,
        sessionTimeout,
        groupLog,
      );
      subscriptions.add(subscription);
      if (closing.signal.aborted) void subscription.close();
      return subscription;
    },

    read: (readOptions) => read(new Brokers(options, log), readOptions, closing.signal, log),

    offsets: (topics, group) => describeOffsets(brokers, topics, group),

    async close() {
      closing.abort();
      await Promise.all([...subscriptions].map((subscription) => subscription.close()));
      brokers.close();
    },
  };
}
