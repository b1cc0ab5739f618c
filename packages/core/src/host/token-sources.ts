import { readFile } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import { z } from 'zod';
import { messageOf } from '../errors.ts';

export type TokenSource = () => Promise<string>;

/** Less than a heartbeat may take, since one may be waiting for its connection to log in again. */
const TIMEOUT_MS = 4000;

const grant = z.object({ access_token: z.string(), expires_in: z.coerce.number().positive().catch(60) });
const refusal = z.object({ error: z.string() });

export interface OAuthClient {
  readonly url: string;
  readonly id: string;
  readonly secret: string;
  readonly scope?: string;
}

/**
 * OAuth's client credentials grant. A token is renewed after half its life, and serves until its
 * end while the identity provider is down.
 */
export function tokenFromEndpoint(client: OAuthClient): TokenSource {
  let held = { token: '', renewAt: 0, expiresAt: 0 };
  let renewing: Promise<void> | undefined;
  async function renew(): Promise<void> {
    const askedAt = Date.now();
    const { access_token: token, expires_in: seconds } = await requestToken(client);
    held = { token, renewAt: askedAt + seconds * 500, expiresAt: askedAt + seconds * 1000 };
  }
  return async () => {
    try {
      if (Date.now() >= held.renewAt) await (renewing ??= renew().finally(() => (renewing = undefined)));
    } catch (error) {
      if (Date.now() >= held.expiresAt) throw error;
    }
    return held.token;
  };
}

/** Read at each login, since whatever wrote the file also renews it. */
export function tokenFromFile(path: string): TokenSource {
  return async () => {
    const token = (await readFile(path, 'utf8')).trim();
    if (/^\S+$/.test(token)) return token;
    throw new Error(`${path} must hold the token alone, on one line`);
  };
}

export function tokenFromModule(path: string): TokenSource {
  const url = pathToFileURL(path).href;
  return async () => {
    const { default: provider } = await import(url);
    if (typeof provider === 'function') return provider();
    throw new Error(`The default export of ${path} must be a function that gives a token.`);
  };
}

async function requestToken({ url, id, secret, scope }: OAuthClient): Promise<z.output<typeof grant>> {
  const login = btoa(`${encodeURIComponent(id)}:${encodeURIComponent(secret)}`);
  const response = await fetch(url, {
    method: 'POST',
    headers: { authorization: `Basic ${login}`, accept: 'application/json' },
    body: new URLSearchParams({ grant_type: 'client_credentials', ...(scope && { scope }) }),
    redirect: 'manual',
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch((cause: Error) => {
    throw new Error(`The token endpoint does not answer: ${messageOf(cause.cause ?? cause)}`, { cause });
  });
  const body: unknown = await response.json().catch(() => undefined);
  const granted = grant.safeParse(body).data;
  if (response.ok && granted) return granted;
  const reason = refusal.safeParse(body).data?.error ?? 'no access_token';
  throw new Error(
    `The token endpoint answered ${response.status} (${reason}). Check its URL, and the client's id, secret and scope.`,
  );
}
