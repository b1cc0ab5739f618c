import { setTimeout as sleep } from 'node:timers/promises';
import { type App, Problem } from '@quadrille/core/host';
import { amount, idempotencyKey, identifier } from '@shop/schemas/fields';
import { z } from 'zod';
import { type Behaviours, script } from './behaviour.ts';
import type { Books, Refund } from './books.ts';

const MAX_EXPIRY_MS = 3_600_000;

const key = idempotencyKey.unwrap();
const headers = z.object({ 'idempotency-key': key });
const refund = z.strictObject({
  reference: z
    .string()
    .min(1)
    .max(256)
    .regex(/^[^\0]*$/),
  amountCents: amount.min(1),
});
const charge = refund.extend({ customerId: identifier, expiresAt: z.iso.datetime({ offset: true }) });
const chargeView = z.object({
  reference: z.string(),
  amountCents: z.int(),
  status: z.enum(['charged', 'declined']),
});

export interface Sandbox {
  readonly books: Books;
  readonly behaviours: Behaviours;
  /** How long after its expiry a late charge is booked. */
  readonly lateByMs: number;
}

export function routes(app: App, { books, behaviours, lateByMs }: Sandbox): void {
  async function settle(book: 'refunds' | 'captures', wanted: Refund): Promise<void> {
    const booked = await books.settle(book, wanted);
    if (!booked)
      throw new Problem(422, 'This amount was not charged under this reference.', { field: 'reference' });
    sameAs(wanted, booked);
  }

  app.post(
    '/charges',
    { schema: { summary: 'Charge a card', headers, body: charge, response: { 200: chargeView } } },
    async (request, reply) => {
      const { expiresAt, ...body } = request.body;
      const wanted = { ...body, idempotencyKey: request.headers['idempotency-key'] };
      const msLeft = Date.parse(expiresAt) - Date.now();
      if (msLeft <= 0) throw new Problem(410, 'The charge arrived after its expiry.', { field: 'expiresAt' });
      if (msLeft > MAX_EXPIRY_MS)
        throw new Problem(422, 'expiresAt must be within an hour.', { field: 'expiresAt' });

      const behaviour = behaviours.next(wanted.customerId);
      // The connection stays open and silent until the caller gives up.
      if (behaviour === 'hang') return reply.hijack();
      if (behaviour === 'charge-late') await sleep(msLeft + lateByMs);
      const booked = await books.charge({
        ...wanted,
        status: behaviour === 'decline' ? 'declined' : 'charged',
      });
      return behaviour === 'lose-reply' ? reply.hijack() : sameAs(wanted, booked);
    },
  );

  app.get(
    '/charges',
    {
      schema: {
        summary: 'Find the charge that was made under a key',
        querystring: z.object({ idempotencyKey: key }),
        response: { 200: z.array(chargeView) },
      },
    },
    (request) => books.find(request.query.idempotencyKey),
  );

  app.post(
    '/refunds',
    {
      schema: {
        summary: 'Refund a whole charge',
        headers,
        body: refund,
        response: { 200: z.object({ status: z.string() }) },
      },
    },
    async (request) => {
      await settle('refunds', { ...request.body, idempotencyKey: request.headers['idempotency-key'] });
      return { status: 'refunded' };
    },
  );

  app.post(
    '/captures',
    {
      schema: {
        summary: 'Make a whole charge final',
        headers,
        body: refund,
        response: { 200: z.object({ status: z.string() }) },
      },
    },
    async (request, reply) => {
      const behaviour = behaviours.next(request.body.reference);
      if (behaviour === 'hang') return reply.hijack();
      await settle('captures', { ...request.body, idempotencyKey: request.headers['idempotency-key'] });
      return behaviour === 'lose-reply' ? reply.hijack() : { status: 'captured' };
    },
  );

  app.get(
    '/captures',
    {
      schema: {
        summary: 'Find the capture that was made under a key',
        querystring: z.object({ idempotencyKey: key }),
        response: { 200: z.array(chargeView.omit({ status: true })) },
      },
    },
    (request) => books.findCapture(request.query.idempotencyKey),
  );

  app.put(
    '/behaviours/:customerId',
    {
      schema: {
        summary: "Set what happens to each of a customer's next charges",
        params: z.object({ customerId: identifier }),
        body: script,
        response: { 200: script },
      },
    },
    ({ params, body }) => {
      behaviours.script(params.customerId, body);
      return body;
    },
  );
}

function sameAs<Booked extends Refund>(wanted: Refund, booked: Booked | undefined): Booked {
  if (booked?.reference === wanted.reference && booked.amountCents === wanted.amountCents) return booked;
  throw new Problem(422, 'This Idempotency-Key was used for a different request.', {
    field: 'idempotency-key',
  });
}
