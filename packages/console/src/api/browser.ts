import { fileURLToPath } from 'node:url';
import fastifyStatic from '@fastify/static';
import { Problem } from '@quadrille/core/host';
import type { App } from '@quadrille/core/host';
import type { FastifyRequest } from 'fastify';

const HEADERS = {
  'content-security-policy':
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
  'cache-control': 'no-store',
};

/** Serves the page, and keeps every other page away from the API. */
export async function addPage(app: App): Promise<void> {
  app.addHook('onRequest', async (request, reply) => {
    void reply.headers(HEADERS);
    if (request.routeOptions.url?.startsWith('/api/') && isFromAnotherPage(request)) {
      throw new Problem(403, 'Only the console’s own page may call its API from a browser.');
    }
  });
  await app.register(async (files) => {
    // The files hold no data, and a browser must load them before it can ask for the token.
    files.addHook('onRoute', (route) => {
      route.config = { ...route.config, public: true };
    });
    await files.register(fastifyStatic, {
      root: fileURLToPath(new URL('../../dist/web', import.meta.url)),
      wildcard: false,
      cacheControl: false,
    });
  });
}

/** Another port of this machine is another page too. A client that is no browser sends neither header. */
function isFromAnotherPage({ headers: { origin, host, 'sec-fetch-site': site } }: FastifyRequest): boolean {
  if (site !== undefined) return site !== 'same-origin' && site !== 'none';
  return origin !== undefined && origin !== `http://${host}` && origin !== `https://${host}`;
}
