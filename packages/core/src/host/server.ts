import swagger from '@fastify/swagger';
import fastify, {
  type FastifyBaseLogger,
  type FastifyInstance,
  LogController,
  type RawReplyDefaultExpression,
  type RawRequestDefaultExpression,
  type RawServerDefault,
} from 'fastify';
import { serializerCompiler, validatorCompiler, type ZodTypeProvider } from 'fastify-type-provider-zod';
import type { Logger } from 'pino';
import type { Registry } from 'prom-client';
import { QuadrilleError } from '../errors.ts';
import type { Health } from '../runtime/running.ts';
import { guardAccess, type Tokens } from './access.ts';
import { replyToError, sendProblem } from './error-replies.ts';
import { openApiOptions } from './openapi.ts';
import type { ServerSettings } from './service-environment.ts';

const REQUEST_TIMEOUT_MS = 30_000;
const DRAIN_TIMEOUT_MS = 10_000;

/** A Fastify instance whose routes take zod schemas. */
export type App = FastifyInstance<
  RawServerDefault,
  RawRequestDefaultExpression,
  RawReplyDefaultExpression,
  FastifyBaseLogger,
  ZodTypeProvider
>;

export interface ServerOptions extends Tokens {
  /** The title of its OpenAPI document. */
  readonly name: string;
  readonly logger: Logger;
  readonly metrics: Registry;
  readonly health: () => Health;
}

/** A server with the four standard routes, ready for more. */
export async function createServer(options: ServerOptions): Promise<App> {
  const { name, token, logger, metrics, health } = options;
  const app = fastify({
    loggerInstance: logger as FastifyBaseLogger,
    logController: new LogController({ disableRequestLogging: true }),
    requestTimeout: REQUEST_TIMEOUT_MS,
    return503OnClosing: false,
    frameworkErrors: replyToError,
    // A route's own schema judges the length of a parameter, and names it.
    routerOptions: { ignoreTrailingSlash: true, maxParamLength: 16_384 },
  }).withTypeProvider<ZodTypeProvider>();
  app.setValidatorCompiler(validatorCompiler).setSerializerCompiler(serializerCompiler);
  app.setErrorHandler(replyToError);
  app.setNotFoundHandler((_request, reply) => sendProblem(reply, 404, 'No such route. See /openapi.json.'));
  app.addHook('onRequest', guardAccess(options));
  acceptOnlyJson(app);
  drainOnClose(app);
  await app.register(swagger, openApiOptions(name, token !== undefined));

  const probe = (summary: string): object => ({
    config: { public: true },
    schema: { summary, security: [] },
  });
  app.get('/healthz', probe('Answers while the process lives'), () => ({ alive: true }));
  app.get('/readyz', probe('Answers 200 while work flows, or 503 with what is wrong'), (_request, reply) => {
    const state = health();
    if (state.ready) void reply.send(state);
    else sendProblem(reply, 503, state.problems.join(' '), state);
  });
  app.get('/metrics', { schema: { summary: 'Prometheus metrics' } }, async (_request, reply) =>
    reply.type(metrics.contentType).send(await metrics.metrics()),
  );
  app.get('/openapi.json', { schema: { summary: 'This document' } }, () => app.swagger());
  return app;
}

/** Logs and returns the address, which for port 0 is known only now. */
export async function listen(
  app: App,
  { host, port }: Pick<ServerSettings, 'host' | 'port'>,
): Promise<string> {
  await app.ready();
  try {
    return await app.listen({ host, port, listenTextResolver: (url) => `Listening on ${url}` });
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    const why = code === 'EADDRINUSE' ? 'another program has that port' : code;
    const message = `Cannot listen on ${host}:${port}: ${why}. Set another HOST or PORT.`;
    throw new QuadrilleError('INVALID_CONFIGURATION', message, { cause });
  }
}

/** Many clients name the content type on every request, even one with no body. */
function acceptOnlyJson(app: App): void {
  const parse = app.getDefaultJsonParser('error', 'error');
  app.removeAllContentTypeParsers();
  app.addContentTypeParser<string>('application/json', { parseAs: 'string' }, (request, body, done) => {
    if (body === '') done(null, undefined);
    else void parse(request, body, done);
  });
}

/** A kept-alive connection that was busy when closing began would otherwise hold the server open. */
function drainOnClose(app: App): void {
  const { server } = app;
  app.addHook('preClose', (done) => {
    const sweep = setInterval(() => server.closeIdleConnections(), 50).unref();
    setTimeout(() => server.closeAllConnections(), DRAIN_TIMEOUT_MS).unref();
    server.once('close', () => clearInterval(sweep));
    done();
  });
}
