// A card gateway that moves no real money, and misbehaves on request.
import { setTimeout as sleep } from 'node:timers/promises';
import { duration } from '@quadrille/core/host';
import {
  databaseEnvironment,
  milliseconds,
  readEnvironment,
  serverEnvironment,
} from '@quadrille/core/internal';
import {
  createLogger,
  createMetrics,
  createServer,
  exitWith,
  listen,
  stopOnSignal,
} from '@quadrille/core/internal/host';
import { z } from 'zod';
import { PORTS } from '../shop/services.ts';
import { Behaviours, rates } from './behaviour.ts';
import { Books } from './books.ts';
import { routes } from './routes.ts';

async function main(): Promise<void> {
  const { server, database, sandbox } = readEnvironment({
    server: serverEnvironment(PORTS.gateway),
    database: databaseEnvironment,
    sandbox: z.object({
      SANDBOX_SEED: z.string().default('0'),
      SANDBOX_RATES: rates.optional(),
      SANDBOX_LATE_BY: duration.default('200ms'),
    }),
  });
  const logger = createLogger('gateway', server.logLevel);
  const books = new Books(database.url);
  let problems = ['Starting: waiting for the database.'];
  const app = await createServer({
    name: 'sandbox gateway',
    token: server.token,
    logger,
    metrics: createMetrics(),
    health: () => ({ ready: problems.length === 0, problems }),
  });
  routes(app, {
    books,
    behaviours: new Behaviours(sandbox.SANDBOX_SEED, sandbox.SANDBOX_RATES),
    lateByMs: milliseconds(sandbox.SANDBOX_LATE_BY),
  });
  stopOnSignal(logger, () => {
    app.server.closeAllConnections();
    return app.close().then(() => books.close());
  });
  await listen(app, server);

  while (problems.length > 0) {
    try {
      await books.open();
      problems = [];
    } catch (error) {
      problems = [`Cannot open the books: ${String(error)}`];
      await sleep(500);
    }
  }
}

await main().catch(exitWith);
