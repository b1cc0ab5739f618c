import { Unavailable } from '@quadrille/core';
import { type App, Problem } from '@quadrille/core/host';

/**
 * Adds routes whose 503 says what is down, which a service keeps from its callers and an operator needs.
 * While `outage` knows of one they answer at once, since a query to a server that hangs would never return.
 */
export async function namingOutages(
  app: App,
  outage: () => string | undefined,
  addRoutes: (api: App) => void,
): Promise<void> {
  await app.register(async (api) => {
    api.addHook('preHandler', async () => {
      const known = outage();
      if (known) throw new Unavailable(known);
    });
    api.setErrorHandler((error, _request, reply) => {
      if (!(error instanceof Unavailable)) throw error;
      void reply.header('retry-after', '1');
      throw new Problem(503, error.message.replace(/\.?$/, '.'));
    });
    addRoutes(api);
  });
}
