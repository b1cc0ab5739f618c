import { Problem } from '@quadrille/core/host';
import type { App } from '@quadrille/core/host';
import { storable } from '@quadrille/core/internal/text';
import { z } from 'zod';
import type { Context } from '../context.ts';
import { isKnownDeadLetter, listDeadLetters } from '../queries/dead-letters.ts';
import { explainAbsence } from '../queries/deleted.ts';
import { findSaga } from '../queries/saga.ts';
import { countSagas } from '../queries/saga-counts.ts';
import { listSagas } from '../queries/sagas.ts';
import { searchSagas } from '../queries/search.ts';
import { listRepairs, requestRepair } from '../repair/repairs.ts';
import type { LagWatch } from '../watch/lag.ts';
import {
  bulkRepair,
  deadLetterQuery,
  repairQuery,
  sagaCountQuery,
  sagaQuery,
  searchQuery,
  singleRepair,
  text,
} from './requests.ts';
import {
  deadLetterPage,
  type Overview,
  overview,
  repairAnswer,
  repairPage,
  saga,
  sagaCounts,
  sagaPage,
  searchAnswer,
} from './shapes.ts';

const params = z.object({ id: text });
const branchQuery = z.object({ branch: z.coerce.number().int().nonnegative().optional() });

export function addRoutes(
  app: App,
  context: Context,
  lag: LagWatch,
  currentOverview: () => Promise<Overview>,
): void {
  const { database } = context;
  app.get(
    '/api/overview',
    { schema: { summary: 'Flows, lag, and what is stuck, by cause', response: { 200: overview } } },
    async ({ isReadOnly = false }) => ({ ...(await currentOverview()), readOnly: isReadOnly }),
  );
  app.get(
    '/api/sagas',
    { schema: { summary: 'Sagas, newest first', querystring: sagaQuery, response: { 200: sagaPage } } },
    ({ query }) => listSagas(context, query),
  );
  app.get(
    '/api/saga-counts',
    {
      schema: {
        summary: 'How many sagas match a filter, by status',
        querystring: sagaCountQuery,
        response: { 200: sagaCounts },
      },
    },
    ({ query }) => countSagas(context, query),
  );
  app.get(
    '/api/search',
    {
      schema: { summary: 'The saga id in a text', querystring: searchQuery, response: { 200: searchAnswer } },
    },
    ({ query }) => searchSagas(database, query.text),
  );
  app.get(
    '/api/sagas/:id',
    {
      schema: {
        summary: 'One saga, with its timeline',
        params,
        querystring: branchQuery,
        response: { 200: saga },
      },
    },
    async ({ params: { id }, query }) => {
      const found = await findSaga(context, lag, id, query.branch);
      if (!found) throw new Problem(404, await explainAbsence(database, id));
      return found;
    },
  );
  app.get(
    '/api/dead-letters',
    {
      schema: {
        summary: 'Open dead letters, newest first',
        querystring: deadLetterQuery,
        response: { 200: deadLetterPage },
      },
    },
    ({ query }) => listDeadLetters(database, query),
  );
  app.get(
    '/api/repairs',
    {
      schema: {
        summary: 'Redrives and discards, newest first',
        querystring: repairQuery,
        response: { 200: repairPage },
      },
    },
    ({ query }) => listRepairs(database, query),
  );

  const response = { 202: repairAnswer };
  for (const action of ['redrive', 'discard'] as const) {
    app.post(
      `/api/dead-letters/:id/${action}`,
      { schema: { summary: `Asks for one dead letter's ${action}`, params, body: singleRepair, response } },
      async ({ params: { id }, body, ip }, reply) => {
        if (!(await isKnownDeadLetter(database, id))) throw new Problem(404, 'No dead letter has this id.');
        const request = { action, filter: { id }, rate: 1, requestedBy: requester(body?.by, ip) };
        return reply.code(202).send(await requestRepair(database, request));
      },
    );
    app.post(
      `/api/dead-letters/${action}`,
      {
        schema: {
          summary: `Asks for the ${action} of the dead letters that match`,
          body: bulkRepair,
          response,
        },
      },
      async ({ body: { filter, rate, by }, ip }, reply) =>
        reply
          .code(202)
          .send(await requestRepair(database, { action, filter, rate, requestedBy: requester(by, ip) })),
    );
  }
}

/** The name is the caller's own claim; the address is not. */
function requester(name: string | undefined, address: string): string {
  return name ? `${storable(name)} (console, ${address})` : `console, ${address}`;
}
