import type { App } from '@quadrille/core/host';
import { z } from 'zod';
import type { Context } from '../context.ts';
import { absenceOf } from '../queries/deleted.ts';
import { findSaga } from '../queries/saga.ts';
import { countSagas } from '../queries/saga-counts.ts';
import { listSagas } from '../queries/sagas.ts';
import { searchSagas } from '../queries/search.ts';
import type { LagWatch } from '../watch/lag.ts';
import { sagaCountQuery, sagaQuery, searchQuery, text } from './requests.ts';
import { type Overview, overview, type Saga, saga, sagaCounts, sagaPage, searchAnswer } from './shapes.ts';

const params = z.object({ id: text });
const partQuery = z.object({
  flow: text.optional(),
  branch: z.coerce.number().int().nonnegative().optional(),
});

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
        querystring: partQuery,
        response: { 200: saga },
      },
    },
    ({ params: { id }, query }) => sagaOrProblem({ id, ...query }),
  );
  app.get(
    '/api/saga',
    {
      schema: {
        summary: 'The same, also for the ids "." and "..", which no path can hold',
        querystring: partQuery.extend(params.shape),
        response: { 200: saga },
      },
    },
    ({ query }) => sagaOrProblem(query),
  );

  async function sagaOrProblem(wanted: Parameters<typeof findSaga>[2]): Promise<Saga> {
    const found = await findSaga(context, lag, wanted);
    if (!found) throw await absenceOf(database, wanted.id);
    return found;
  }
}
