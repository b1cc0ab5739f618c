// A card gateway that moves no real money, and misbehaves on request.
import { setTimeout as sleep } from 'node:timers/promises';
import { duration } from '@quadrille/core/host';
import { createServer, listen, runProcess } from '@quadrille/core/internal/host';
import { milliseconds } from '@quadrille/core/internal/text';
import { z } from 'zod';
import { PORTS } from '../shop/services.ts';
import { Behaviours, rates } from './behaviour.ts';
import { Books } from './books.ts';
import { routes } from './routes.ts';

const own = z.object({
  SANDBOX_SEED: z.string().default('0'),
  SANDBOX_RATES: rates.optional(),
  SANDBOX_LATE_BY: duration.default('200ms'),
});

await runProcess(
  { name: 'gateway', port: PORTS.gateway, sections: ({ database }) => ({ database, sandbox: own }) },
  async (hosting) => {
    const { server, logger, metrics, onStop } = hosting;
    const { database, sandbox } = hosting.settings;
    const books = new Books(database.url);
    let problems = ['Starting: waiting for the database.'];
    const app = await createServer({
      name: 'sandbox gateway',
      token: server.token,
      logger,
      metrics,
      health: () => ({ ready: problems.length === 0, problems }),
    });
    routes(app, {
      books,
      behaviours: new Behaviours(sandbox.SANDBOX_SEED, sandbox.SANDBOX_RATES),
      lateByMs: milliseconds(sandbox.SANDBOX_LATE_BY),
    });
    onStop(() => {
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
  },
);
