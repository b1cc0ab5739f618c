// A participant as a process of its own, which 13 kills and 7 freezes in the middle of its transaction.
import { participant } from '../../src/index.ts';
import { jobFlow, migrations, Started, Worked, write } from './job-flow.ts';

export const fragile = participant('worker', { migrations });

fragile.step(jobFlow, 'work', {
  on: Started,
  succeeds: Worked,
  async run({ tx, sagaId, data, succeed }) {
    await write(tx, sagaId, `run ${data.n}`);
    if (data.n === 13) process.kill(process.pid, 'SIGKILL');
    if (data.n === 7 && process.send) process.send('freezing', () => process.kill(process.pid, 'SIGSTOP'));
    if (data.n === 7) await new Promise((resolve) => process.once('SIGCONT', resolve));
    return succeed(data);
  },
});

const { DATABASE_URL = '', KAFKA_BROKERS = '', SCHEMA_REGISTRY_URL = '', TOPIC_PREFIX } = process.env;
await fragile.start({
  database: DATABASE_URL,
  kafka: { brokers: KAFKA_BROKERS.split(','), sessionTimeout: '2s' },
  registry: { url: SCHEMA_REGISTRY_URL },
  topicFor: (name) => TOPIC_PREFIX + name,
  consumerGroup: `${TOPIC_PREFIX}worker`,
  groupCommit: true,
  handlerTimeout: '2s',
});
