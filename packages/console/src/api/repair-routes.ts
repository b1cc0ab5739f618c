import { type App, Problem } from '@quadrille/core/host';
import { storable } from '@quadrille/core/internal/text';
import type { Context } from '../context.ts';
import { findDeadLetter, listCauses, listDeadLetters } from '../queries/dead-letters.ts';
import { rawRecordOf } from '../queries/record.ts';
import { findRepair, listRepaired, listRepairs } from '../queries/repairs.ts';
import { requestRepair, select, stopRepair } from '../repair/repairs.ts';
import * as takes from './repair-requests.ts';
import * as answers from './repair-shapes.ts';

/** `readingProblem` says what keeps the console from reading the commands topic. */
export function addRepairRoutes(app: App, context: Context, readingProblem: () => string | undefined): void {
  addDeadLetters(app, context);
  addRequests(app, context);
  addRepairs(app, context, readingProblem);
}

function addDeadLetters(app: App, context: Context): void {
  const { database } = context;
  app.get(
    '/api/dead-letters',
    {
      schema: {
        summary: 'Open dead letters, newest first',
        querystring: takes.deadLetterQuery,
        response: { 200: answers.deadLetterPage },
      },
    },
    ({ query }) => listDeadLetters(database, query),
  );
  app.get(
    '/api/dead-letters/causes',
    {
      schema: {
        summary: 'Open dead letters, by handler and cause',
        querystring: takes.causesQuery,
        response: { 200: answers.causes },
      },
    },
    ({ query }) => listCauses(database, query),
  );
  app.get(
    '/api/dead-letters/:id/record',
    {
      schema: {
        summary: "A dead letter's record, as it is in Kafka",
        params: takes.deadLetterParams,
        response: { 200: answers.rawRecord },
      },
    },
    async ({ params: { id } }) => {
      const { record } = found(await findDeadLetter(database, id), 'dead letter');
      if (!record) throw new Problem(404, 'This dead letter is of a call or a timer, so it has no record.');
      return rawRecordOf(context, record);
    },
  );
}

function addRequests(app: App, { database }: Context): void {
  app.post(
    '/api/dead-letters/selections',
    {
      schema: {
        summary: 'Fixes which dead letters a repair may take, so that a person can confirm them',
        body: takes.selectionRequest,
        response: { 201: answers.selection },
      },
    },
    async ({ body }, reply) => reply.code(201).send(await select(database, body.filter)),
  );
  const response = { 202: answers.repairAnswer };
  for (const action of ['redrive', 'discard'] as const) {
    app.post(
      `/api/dead-letters/:id/${action}`,
      {
        schema: {
          summary: `Asks for one dead letter's ${action}`,
          params: takes.deadLetterParams,
          body: takes.onlyBy,
          response,
        },
      },
      async ({ params: { id }, body, ip }, reply) => {
        found(await findDeadLetter(database, id), 'dead letter');
        const request = { action, filter: { id }, rate: 1, requestedBy: requester(body?.by, ip) };
        return reply.code(202).send(await requestRepair(database, request));
      },
    );
    app.post(
      `/api/dead-letters/${action}`,
      {
        schema: {
          summary: `Asks for the ${action} of the dead letters that match`,
          body: takes.bulkRepair,
          response,
        },
      },
      async ({ body: { by, ...asked }, ip }, reply) => {
        const request = { ...asked, action, requestedBy: requester(by, ip) };
        return reply.code(202).send(await requestRepair(database, request));
      },
    );
  }
}

function addRepairs(app: App, { database }: Context, readingProblem: () => string | undefined): void {
  const params = takes.repairParams;
  app.get(
    '/api/repairs',
    {
      schema: {
        summary: 'Redrives and discards, newest first',
        querystring: takes.repairQuery,
        response: { 200: answers.repairPage },
      },
    },
    async ({ query }) => ({ ...(await listRepairs(database, query)), problem: readingProblem() }),
  );
  app.get(
    '/api/repairs/:id',
    { schema: { summary: 'One repair', params, response: { 200: answers.repair } } },
    async ({ params: { id } }) => found(await findRepair(database, id), 'repair'),
  );
  app.get(
    '/api/repairs/:id/dead-letters',
    {
      schema: {
        summary: 'What became of each dead letter of a repair',
        params,
        querystring: takes.repairedQuery,
        response: { 200: answers.repairedPage },
      },
    },
    async ({ params: { id }, query }) => {
      const page = await listRepaired(database, id, query);
      if (page.items.length === 0) found(await findRepair(database, id), 'repair');
      return page;
    },
  );
  app.post(
    '/api/repairs/:id/stop',
    {
      schema: {
        summary: 'Sends no more commands of a repair',
        params,
        body: takes.onlyBy,
        response: { 200: answers.repair },
      },
    },
    async ({ params: { id }, body, ip }) =>
      found(await stopRepair(database, id, requester(body?.by, ip)), 'repair'),
  );
}

function found<Value>(value: Value | undefined, what: string): Value {
  if (value === undefined) throw new Problem(404, `No ${what} has this id.`);
  return value;
}

/** The name is the caller's own claim; the address is not. */
function requester(name: string | undefined, address: string): string {
  return name ? `${storable(name)} (console, ${address})` : `console, ${address}`;
}
