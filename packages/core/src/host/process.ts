import { type Logger, pino } from 'pino';
import { collectDefaultMetrics, Registry } from 'prom-client';
import type { z } from 'zod';
import { QuadrilleError } from '../errors.ts';
import { clusterEnvironment } from './cluster-environment.ts';
import { readEnvironment } from './environment.ts';
import { databaseEnvironment, serverEnvironment, type ServerSettings } from './service-environment.ts';

// Inside the 30 s that Kubernetes allows by default.
const SHUTDOWN_TIMEOUT_MS = 25_000;

const STANDARD = { cluster: clusterEnvironment, database: databaseEnvironment };

export interface ProcessOptions<Sections> {
  readonly name: string;
  /** Where to listen unless `PORT` is set. */
  readonly port: number;
  /** The environment variables that it reads besides its server's: any of the standard sections, and its own. */
  readonly sections: (standard: typeof STANDARD) => Sections;
}

export interface Process<Sections extends Record<string, z.ZodType>> {
  readonly server: ServerSettings;
  readonly settings: { [Name in keyof Sections]: z.output<Sections[Name]> };
  readonly logger: Logger;
  readonly metrics: Registry;
  /** Says what to do on SIGTERM or SIGINT, before the process exits. */
  readonly onStop: (stop: () => Promise<void>) => void;
}

/** Runs a server as this process's one job. It exits with status 1 if the environment is wrong or `main` throws. */
export async function runProcess<Sections extends Record<string, z.ZodType>>(
  { name, port, sections }: ProcessOptions<Sections>,
  main: (process: Process<Sections>) => Promise<void>,
): Promise<void> {
  try {
    const all = readEnvironment({ server: serverEnvironment(port), ...sections(STANDARD) });
    const { server } = all as { server: ServerSettings };
    const logger = createLogger(name, server.logLevel);
    const onStop = (stop: () => Promise<void>): void => stopOnSignal(logger, stop);
    const settings = all as Process<Sections>['settings'];
    await main({ server, settings, logger, metrics: createMetrics(), onStop });
  } catch (error) {
    exitWith(error);
  }
}

/** JSON lines on standard output, many to a write. Only SIGKILL loses any: at most the last 100 ms. */
function createLogger(name: string, level: string): Logger {
  const output = pino.destination({ sync: true, minLength: 8192, periodicFlush: 100 });
  process.once('exit', () => output.flushSync());
  return pino({ level, base: { service: name, pid: process.pid } }, output);
}

/** A registry with the process's own CPU, memory and garbage collection. */
export function createMetrics(): Registry {
  const register = new Registry();
  // Percentiles of event-loop lag need a fast timer, which would keep an idle service awake.
  collectDefaultMetrics({ register, eventLoopMonitoringPrecision: 60_000 });
  for (const { name } of register.getMetricsAsArray()) {
    if (/^nodejs_eventloop_lag_.+_seconds$/.test(name)) register.removeSingleMetric(name);
  }
  return register;
}

/** Runs `stop` on the first SIGTERM or SIGINT, then exits. A launcher may forward the signal again. */
function stopOnSignal(logger: Logger, stop: () => Promise<void>): void {
  let stopping = false;
  const onSignal = (signal: string): void => {
    if (stopping) return;
    stopping = true;
    logger.info({ signal }, 'Stopping');
    setTimeout(() => exitWith(new Error('Work in hand did not finish in time to stop')), SHUTDOWN_TIMEOUT_MS);
    stop().then(() => {
      logger.info('Stopped');
      process.exit(0);
    }, exitWith);
  };
  process.on('SIGTERM', onSignal).on('SIGINT', onSignal);
}

/** A mistake that the operator can mend is shown without a stack. */
function exitWith(error: unknown): never {
  console.error(error instanceof QuadrilleError ? error.message : error);
  process.exit(1);
}
