import { duration } from '@quadrille/core/host';
import { runProcess } from '@quadrille/core/internal/host';
import { z } from 'zod';
import { DEFAULT_PORT, startConsole } from './start.ts';

const USAGE = `Usage: quadrille-console

Tracks sagas from Kafka and serves the console. It takes no arguments, only environment variables:

  DATABASE_URL         a Postgres database of its own; an empty one is filled from the topics
  KAFKA_BROKERS        host:port, separated by commas
  SCHEMA_REGISTRY_URL  used only to show payloads
  HOST, PORT           default 127.0.0.1 and ${DEFAULT_PORT}
  API_TOKEN            required when HOST is not loopback
  READ_ONLY_TOKEN      a second token, which cannot redrive or discard
  STUCK_AFTER          how long an event may be overdue; default 15s
  KEEP_SAGAS_FOR       how long to keep a saga once it is over, such as 30d; default for ever

LOG_LEVEL, TOPIC_PREFIX and the TLS, SASL and registry credentials are those of any Quadrille service.`;

const [argument] = process.argv.slice(2);
if (argument === '--help' || argument === '-h') {
  console.log(USAGE);
} else if (argument !== undefined) {
  console.error(USAGE);
  process.exitCode = 2;
} else {
  const own = z.object({
    READ_ONLY_TOKEN: z.string().optional(),
    STUCK_AFTER: duration.optional(),
    KEEP_SAGAS_FOR: duration.optional(),
  });
  await runProcess(
    { name: 'console', port: DEFAULT_PORT, sections: (standard) => ({ ...standard, own }) },
    async ({ server, settings, logger, metrics, onStop }) => {
      const { cluster, database } = settings;
      const {
        READ_ONLY_TOKEN: readOnlyToken,
        STUCK_AFTER: stuckAfter,
        KEEP_SAGAS_FOR: keepSagasFor,
      } = settings.own;
      const running = await startConsole({
        ...server,
        ...cluster,
        database,
        readOnlyToken,
        stuckAfter,
        keepSagasFor,
        logger,
        metrics,
      });
      onStop(() => running.stop());
    },
  );
}
