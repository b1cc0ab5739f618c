import { type Cluster, type Duration, type PostgresOptions, QuadrilleError } from '@quadrille/core';
import { kafkaTransport, schemaRegistry } from '@quadrille/core/internal/cluster';
import { Postgres } from '@quadrille/core/internal/database';
import { createServer, listen } from '@quadrille/core/internal/host';
import { DEFAULT_PATIENCE_MS } from '@quadrille/core/internal/observe';
import { milliseconds } from '@quadrille/core/internal/text';
import { ownTopics } from '@quadrille/core/internal/wire';
import { type Logger, pino } from 'pino';
import { Registry } from 'prom-client';
import { addPage } from './api/browser.ts';
import { namingOutages } from './api/outages.ts';
import { addRepairRoutes } from './api/repair-routes.ts';
import { addRoutes } from './api/routes.ts';
import type { Context } from './context.ts';
import { Loop } from './loop.ts';
import { overviewOf } from './queries/overview.ts';
import { CommandReader } from './repair/command-reader.ts';
import { sendDueCommands } from './repair/sender.ts';
import { checkedTokens } from './tokens.ts';
import { Retention } from './tracker/retention.ts';
import { Tracker } from './tracker/tracker.ts';
import { LagWatch } from './watch/lag.ts';
import { probeRegistry } from './watch/registry.ts';

export const DEFAULT_PORT = 4100;

export interface ConsoleOptions extends Cluster {
  /** A database of the console's own. An empty one is filled from the topics. */
  readonly database: string | PostgresOptions;
  /** Default 127.0.0.1. Any address but loopback needs a `token`. */
  readonly host?: string;
  /** Default 4100; 0 takes any free port. */
  readonly port?: number;
  /** What the API then requires, as `Authorization: Bearer <token>`. Default: none. */
  readonly token?: string;
  /** A second token, which can read everything and change nothing. It needs a `token`. Default: none. */
  readonly readOnlyToken?: string;
  /** How long an event may be overdue, or keep failing, before its saga counts as stuck. Default 15 s. */
  readonly stuckAfter?: Duration;
  /** Deletes a saga that has been over for this long, with nothing owed. Default: every saga is kept. */
  readonly keepSagasFor?: Duration;
  /** Default: JSON lines on standard output, from level `info`. */
  readonly logger?: Logger;
  /** What `/metrics` serves. Default: a registry of the console's own. */
  readonly metrics?: Registry;
}

export interface RunningConsole {
  /** Where the page is. */
  readonly url: string;
  stop(): Promise<void>;
}

/** Resolves once the port answers. It waits for Kafka and Postgres in the background, as `/readyz` shows. */
export async function startConsole(options: ConsoleOptions): Promise<RunningConsole> {
  const { host = '127.0.0.1', port = DEFAULT_PORT } = options;
  const tokens = checkedTokens(host, options);
  const keepMs = keepMsOf(options);
  const context = contextOf(options);
  const { log, metrics, database, transport } = context;
  const tracker = new Tracker(context);
  const lag = new LagWatch(context);
  const retention = new Retention(context, lag);
  const commands = new CommandReader(context);
  const sender = new Loop('send commands', log);
  // It tracks sagas with no registry, so this has no say in whether it is ready.
  const registry = new Loop('read payloads', log);
  const loops = [tracker.loop, lag.loop, sender];
  // In an outage all three say the same, so the first speaks for them.
  const problems = (): string[] => loops.flatMap(({ problem }) => problem ?? []).slice(0, 1);

  const health = (): { ready: boolean; problems: string[] } => {
    const ready = problems().length === 0 && lag.behind !== null;
    return { ready, problems: ready || problems().length > 0 ? problems() : ['The console is starting.'] };
  };
  const app = await createServer({ name: 'Quadrille console', ...tokens, logger: log, metrics, health });
  await addPage(app);
  const outage = (): string | undefined => (tracker.hasTables ? lag.databaseOutage : health().problems[0]);
  await namingOutages(app, outage, (api) => {
    addRoutes(api, context, lag, () => overviewOf(context, lag, problems().concat(registry.problem ?? [])));
    addRepairRoutes(api, context, () => commands.loop.problem);
  });
  const url = await listen(app, { host, port });

  tracker.start();
  lag.start(() => tracker.hasTables);
  commands.start(() => tracker.hasTables);
  sender.start(async () => (commands.hasTried ? sendDueCommands(context) : 100));
  registry.start(() => probeRegistry(context.registry));
  if (keepMs) retention.start(keepMs);
  let stopped: Promise<void> | undefined;
  async function stop(): Promise<void> {
    // Nothing can end a request to a registry that hangs, and nothing depends on its answer.
    void registry.stop();
    // Closing the transport ends whatever a loop is waiting for from a broker that is down.
    await Promise.all([
      app.close(),
      ...[...loops, commands.loop, retention.loop].map((loop) => loop.stop()),
      transport.close(),
    ]);
    await database.close();
  }
  return { url, stop: () => (stopped ??= stop()) };
}

function keepMsOf({ keepSagasFor }: ConsoleOptions): number | undefined {
  if (!keepSagasFor) return undefined;
  const keepMs = milliseconds(keepSagasFor, '"keepSagasFor"');
  if (keepMs >= 1000) return keepMs;
  // Zero means "for ever" in many programs, and a deletion cannot be taken back.
  throw new QuadrilleError(
    'INVALID_CONFIGURATION',
    'KEEP_SAGAS_FOR ("keepSagasFor") must be at least 1s. To keep every saga, leave it unset.',
  );
}

function contextOf(options: ConsoleOptions): Context {
  const { database, stuckAfter, topicFor = (name: string) => name, logger: log = pino() } = options;
  return {
    patienceMs: stuckAfter ? milliseconds(stuckAfter, '"stuckAfter"') : DEFAULT_PATIENCE_MS,
    database: new Postgres(typeof database === 'string' ? { url: database } : database),
    transport: kafkaTransport(options.kafka, log, 'console'),
    registry: schemaRegistry(options.registry),
    topics: {
      declarations: topicFor(ownTopics.declarations.name),
      journal: topicFor(ownTopics.journal.name),
      commands: topicFor(ownTopics.commands.name),
    },
    log,
    metrics: options.metrics ?? new Registry(),
  };
}
