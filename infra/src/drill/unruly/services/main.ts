// One instance of the desk or of the depot, as its argument says.
import type { Sagas } from '@quadrille/core';
import { type App, Problem, serve } from '@quadrille/core/host';
import { httpGateway } from '@shop/payment/gateway';
import { z } from 'zod';
import { insertDeal } from './books.ts';
import { depot } from './depot.ts';
import { deals, desk } from './desk.ts';
import { type Terms, terms } from './terms.ts';

function routes(app: App, sagas: Sagas): void {
  const open = sagas.grouped<{ sagaId: string; data: Terms }, boolean>(async (tx, wanted) => {
    const areNew = await sagas.beginMany(tx, deals, wanted);
    const added = wanted.filter((_, index) => areNew[index]);
    await Promise.all(added.map(({ sagaId, data }) => insertDeal(tx, sagaId, data, true)));
    return areNew;
  });

  const headers = z.object({ 'idempotency-key': z.string() });
  app.post('/orders', { schema: { headers, body: terms } }, async (request, reply) => {
    const id = request.headers['idempotency-key'];
    await open({ sagaId: id, data: request.body });
    return reply.code(202).send({ id });
  });

  app.post(
    '/orders/:id/cancel',
    { schema: { params: z.object({ id: z.string() }) } },
    async (request, reply) => {
      const ending = await sagas
        .transaction((tx) => sagas.cancel(tx, deals, request.params.id, 'The customer withdrew.'))
        .catch(() => {
          throw new Problem(503, 'The deal could not be cancelled. Try again.');
        });
      return reply.code(ending === 'cancelled' ? 200 : 409).send({ ending });
    },
  );
}

if (process.argv[2] === desk.name) {
  let app: Sagas;
  await serve(desk, {
    port: 0,
    routes: (server, sagas) => routes(server, (app = sagas)),
    deps: () => ({ app }),
  });
} else {
  await serve(depot, {
    port: 0,
    settings: { GATEWAY_URL: z.url() },
    deps: ({ GATEWAY_URL }) => ({ gateway: httpGateway(GATEWAY_URL) }),
  });
}
