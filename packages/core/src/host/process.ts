import { type Logger, pino } from 'pino';
import { collectDefaultMetrics, Registry } from 'prom-client';
import { QuadrilleError } from '../errors.ts';

// Inside the 30 s that Kubernetes allows by default.
const SHUTDOWN_TIMEOUT_MS = 25_000;

/** JSON lines on standard output, many to a write. Only SIGKILL loses any: at most the last 100 ms. */
export function createLogger(name: string, level: string): Logger {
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
export function stopOnSignal(logger: Logger, stop: () => Promise<void>): void {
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
export function exitWith(error: unknown): never {
  console.error(error instanceof QuadrilleError ? error.message : error);
  process.exit(1);
}
