import { Problem, serve } from '@quadrille/core/host';
import { identifier } from '@shop/schemas/fields';
import { z } from 'zod';
import { coupon } from './participant.ts';
import { grant } from './queries.ts';

const cents = z.int32().min(0);
const schema = {
  summary: "Give a coupon for a customer's next order",
  params: z.object({ customerId: identifier }),
  body: z.strictObject({ cashbackCents: cents, minimumCents: cents }),
};

await serve(coupon, {
  port: 4107,
  groupCommit: true,
  routes(app, sagas) {
    app.put('/coupons/:customerId', { schema }, async ({ params, body }) => {
      if (await sagas.transaction((tx) => grant(tx, params.customerId, body))) return body;
      throw new Problem(409, "An order holds this customer's coupon. Try again once it has ended.");
    });
  },
});
