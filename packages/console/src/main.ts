import { duration } from '@quadrille/core/host';
import {
  clusterEnvironment,
  databaseEnvironment,
  readEnvironment,
  serverEnvironment,
} from '@quadrille/core/internal';
import { createLogger, createMetrics, exitWith, stopOnSignal } from '@quadrille/core/internal/host';
import { z } from 'zod';
import { DEFAULT_PORT, startConsole } from './start.ts';

const USAGE = `Usage: quadrille-console

Tracks sagas from Kafka and serves the console. It takes no arguments, only environment variables:

  DATABASE_URL         a Postgres database of its own; an empty one is filled from the topics
  KAFKA_BROKERS        host:port, separated by commas
  SCHEMA_REGISTRY_URL  used only to show payloads
  HOST, PORT           default 127.0.0.1 and ${DEFAULT_PORT}
  API_TOKEN            required when HOST is not loopback
  STUCK_AFTER          how long an event may be overdue; default 15s

LOG_LEVEL, TOPIC_PREFIX and the TLS, SASL and registry credentials are those of any Quadrille service.`;

const [argument] = process.argv.slice(2);
if (argument === '--help' || argument === '-h') {
  console.log(USAGE);
} else if (argument !== undefined) {
  console.error(USAGE);
  process.exitCode = 2;
} else {
  await main().catch(exitWith);
}

async function main(): Promise<void> {
  const { server, cluster, database, own } = readEnvironment({
    server: serverEnvironment(DEFAULT_PORT),
    cluster: clusterEnvironment,
    database: databaseEnvironment,
    own: z.object({ STUCK_AFTER: duration.optional() }),
  });
  const logger = createLogger('console', server.logLevel);
  const options = {
    ...server,
    ...cluster,
    database,
    stuckAfter: own.STUCK_AFTER,
    logger,
    metrics: createMetrics(),
  };
  const running = await startConsole(options);
  stopOnSignal(logger, () => running.stop());
}
