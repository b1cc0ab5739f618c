import { onTestFinished } from 'vitest';
import { transportConformance } from '../../core/test/transport-conformance.ts';
import { MemoryLog } from '../src/memory/log.ts';
import { memoryTransport } from '../src/memory/transport.ts';

transportConformance(() => {
  const log = new MemoryLog();
  const transport = memoryTransport(log);
  onTestFinished(() => transport.close());
  let names = 0;
  return {
    transport,
    group: () => `group-${++names}`,
    async topic(partitions) {
      const topic = `topic-${++names}`;
      log.createTopic(topic, partitions);
      return topic;
    },
  };
});
