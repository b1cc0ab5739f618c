import { STATUS_CODES } from 'node:http';
import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { Unavailable } from '../errors.ts';
import { Problem } from './problem.ts';

const MAX_FIELD_ERRORS = 20;
const MAX_MESSAGE_CHARACTERS = 300;

export const problemSchema = z.object({
  title: z.string(),
  status: z.int(),
  detail: z.string(),
  errors: z.array(z.object({ field: z.string(), message: z.string() })).optional(),
});

export function sendProblem(reply: FastifyReply, status: number, detail: string, more?: object): void {
  const problem = { title: STATUS_CODES[status], status, detail, ...more };
  void reply.code(status).type('application/problem+json').send(JSON.stringify(problem));
}

export function replyToError(thrown: Error, request: FastifyRequest, reply: FastifyReply): void {
  const error = thrown as FastifyError;
  if (thrown instanceof Problem) {
    const { status, message, field } = thrown;
    sendProblem(reply, status, message, field ? { errors: [{ field, message }] } : undefined);
  } else if (error.validation) {
    const errors = error.validation.slice(0, MAX_FIELD_ERRORS).map(({ instancePath, message = '' }) => ({
      field: fieldOf(instancePath) || String(error.validationContext),
      message: message.slice(0, MAX_MESSAGE_CHARACTERS),
    }));
    sendProblem(reply, 400, errors.map(({ field, message }) => `${field}: ${message}`).join('; '), {
      errors,
    });
  } else if (thrown instanceof Unavailable) {
    request.log.warn({ cause: error.message }, 'A request met an outage');
    sendProblem(reply.header('retry-after', '1'), 503, 'The service is unavailable. Try again shortly.');
  } else if (error.code === 'FST_ERR_CTP_INVALID_MEDIA_TYPE') {
    sendProblem(reply, 415, 'Send the body as JSON, with "Content-Type: application/json".');
  } else if (error.code?.startsWith('FST_') && error.statusCode && error.statusCode < 500) {
    sendProblem(reply, error.statusCode, error.message);
  } else {
    request.log.error({ err: error }, 'A request failed');
    sendProblem(reply, 500, `The request failed. The service's log has the cause, under ${request.id}.`);
  }
}

/** `/items/0/sku` becomes `items[0].sku`. */
function fieldOf(pointer: string): string {
  return pointer
    .replaceAll(/\/(\d+)(?=\/|$)/g, '[$1]')
    .replaceAll('/', '.')
    .replace(/^\./, '');
}
