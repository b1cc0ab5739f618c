import { createHash, timingSafeEqual } from 'node:crypto';
import type { FastifyRequest, onRequestHookHandler } from 'fastify';
import { Problem } from './problem.ts';
import { isLoopback } from './service-environment.ts';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** Answers without the token. */
    public?: boolean;
  }
}

export function guardAccess(token: string | undefined): onRequestHookHandler {
  const expected = token === undefined ? undefined : digest(token);
  return (request, reply, done) => {
    if (request.routeOptions.config.public) return done();
    if (!expected) return done(foreignPage(request));
    const [, offered = ''] = /^bearer +(\S+)$/i.exec(request.headers.authorization ?? '') ?? [];
    if (timingSafeEqual(digest(offered), expected)) return done();
    void reply.header('www-authenticate', 'Bearer');
    done(new Problem(401, 'Send the API token as "Authorization: Bearer <token>".'));
  };
}

/** Digests have one length, so comparing them does not give away the token's. */
function digest(token: string): Buffer {
  return createHash('sha256').update(token).digest();
}

/** With no token, being on this machine is the credential, and a browser lends that to any site. */
function foreignPage({ hostname, method, headers }: FastifyRequest): Problem | undefined {
  if (!isLoopback(hostname)) {
    return new Problem(403, 'Address this server as localhost or 127.0.0.1, or give it an API_TOKEN.');
  }
  if (method !== 'GET' && method !== 'HEAD' && headers['sec-fetch-site'] === 'cross-site') {
    return new Problem(403, 'A page on another site may not change anything here.');
  }
  return undefined;
}
