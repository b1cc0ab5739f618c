// One instance of one of the marketplace's services, as its argument says.
import { orderService } from '@examples/marketplace/orders';
import { payments } from '@examples/marketplace/payments';
import { warehouse } from '@examples/marketplace/warehouse';
import type { Sagas } from '@quadrille/core';
import { type App, serve } from '@quadrille/core/host';
import { z } from 'zod';
import { gatewayBank } from './bank.ts';
import { packParcels, reviewOrders } from './staff.ts';

const { orders, checkout } = orderService({ review: '6s', deadline: '60s' });

const line = z.object({ sellerId: z.string(), sku: z.string(), quantity: z.int(), cents: z.int() });
const order = z.object({ customerId: z.string(), address: z.string(), lines: z.array(line) });

/** 200 promises that the order will be cancelled, 409 that it will complete, and 202 nothing. */
const STATUS = { cancelled: 200, unwinding: 200, 'asked-the-pivot': 202, 'too-late': 409, completed: 409 };

function routes(app: App, sagas: Sagas): void {
  const place = sagas.grouped<{ sagaId: string; data: z.infer<typeof order> }, boolean>(
    async (tx, wanted) => {
      const areNew = await sagas.beginMany(tx, checkout, wanted);
      const ids = wanted.filter((_, index) => areNew[index]).map(({ sagaId }) => sagaId);
      await tx.query('insert into orders (id) select unnest($1::text[])', [ids]);
      return areNew;
    },
  );

  const headers = z.object({ 'idempotency-key': z.string() });
  app.post('/orders', { schema: { headers, body: order } }, async (request, reply) => {
    const id = request.headers['idempotency-key'];
    await place({ sagaId: id, data: request.body });
    return reply.code(202).send({ id });
  });

  const params = z.object({ id: z.string() });
  app.post('/orders/:id/cancel', { schema: { params } }, async (request, reply) => {
    const answer = await sagas.transaction((tx) =>
      sagas.cancel(tx, checkout, request.params.id, 'The customer withdrew.'),
    );
    return reply.code(STATUS[answer]).send({ answer });
  });
}

if (process.argv[2] === orders.name) await serve(orders, { port: 0, routes });
else if (process.argv[2] === warehouse.name)
  await serve(warehouse, { port: 0, routes: (_, sagas) => packParcels(sagas) });
else {
  await serve(payments, {
    port: 0,
    settings: { GATEWAY_URL: z.url() },
    deps: ({ GATEWAY_URL }) => ({ bank: gatewayBank(GATEWAY_URL) }),
    routes: (_, sagas) => reviewOrders(sagas),
  });
}
