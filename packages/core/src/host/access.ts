import { createHash, timingSafeEqual } from 'node:crypto';
import type { FastifyRequest, onRequestHookHandler } from 'fastify';
import { Problem } from './problem.ts';
import { isLoopback } from './service-environment.ts';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** Answers without the token. */
    public?: boolean;
  }
  interface FastifyRequest {
    /** It came with the read-only token. */
    isReadOnly?: boolean;
  }
}

export interface Tokens {
  readonly token: string | undefined;
  /** Admits to GET and HEAD alone. It has no effect without a `token`. */
  readonly readOnlyToken?: string;
}

const READ_ONLY = 'This token is read-only, so nothing was changed. A change needs the API_TOKEN.';

export function guardAccess({ token, readOnlyToken }: Tokens): onRequestHookHandler {
  return (request, reply, done) => {
    if (request.routeOptions.config.public) return done();
    if (token === undefined) return done(foreignPage(request));
    if (bearsToken(request, token)) return done();
    request.isReadOnly = bearsToken(request, readOnlyToken);
    if (request.isReadOnly) return done(onlyReads(request) ? undefined : new Problem(403, READ_ONLY));
    void reply.header('www-authenticate', 'Bearer');
    done(new Problem(401, 'Send the API token as "Authorization: Bearer <token>".'));
  };
}

function bearsToken({ headers }: FastifyRequest, token: string | undefined): boolean {
  const [, offered] = /^bearer +(\S+)$/i.exec(headers.authorization ?? '') ?? [];
  return offered !== undefined && token !== undefined && timingSafeEqual(digest(offered), digest(token));
}

function onlyReads({ method }: FastifyRequest): boolean {
  return method === 'GET' || method === 'HEAD';
}

/** Digests have one length, so comparing them does not give away the token's. */
function digest(token: string): Buffer {
  return createHash('sha256').update(token).digest();
}

/** With no token, being on this machine is the credential, and a browser lends that to any site. */
function foreignPage(request: FastifyRequest): Problem | undefined {
  if (!isLoopback(request.hostname)) {
    return new Problem(403, 'Address this server as localhost or 127.0.0.1, or give it an API_TOKEN.');
  }
  if (!onlyReads(request) && request.headers['sec-fetch-site'] === 'cross-site') {
    return new Problem(403, 'A page on another site may not change anything here.');
  }
  return undefined;
}
