import http from 'node:http';
import https from 'node:https';
import { text } from 'node:stream/consumers';
import { messageOf, QuadrilleError, Unavailable } from '../errors.ts';
import type { RegistryOptions } from '../transport/options.ts';

const MEDIA_TYPE = 'application/vnd.schemaregistry.v1+json';

export interface RegistryRequest {
  readonly method: 'GET' | 'POST' | 'PUT';
  /** Below the registry's URL, with its query. */
  readonly path: string;
  readonly body?: object;
}

export interface RegistryResponse {
  readonly status: number;
  /** Undefined unless it is JSON. */
  readonly body: unknown;
  readonly retryAfter: string | undefined;
}

/** Carries requests to a registry, with its credentials. No error that it throws holds them. */
export class RegistryHttp {
  /** For the start of a sentence. */
  readonly name: string;
  readonly #base: string;
  readonly #options: RegistryOptions;
  readonly #timeoutMs: number;

  constructor(options: RegistryOptions, timeoutMs: number) {
    const url = checkedUrl(options);
    this.name = `The schema registry at ${url.origin}${url.pathname}`;
    this.#base = url.href.replace(/\/+$/, '');
    this.#options = options;
    this.#timeoutMs = timeoutMs;
  }

  /** Throws `Unavailable` when no whole answer comes in time. */
  async send(request: RegistryRequest): Promise<RegistryResponse> {
    const over = new AbortController();
    let awaited = 'its token function gave';
    let timer: NodeJS.Timeout | undefined;
    const deadline = new Promise<never>((_, reject) => {
      timer = setTimeout(
        () => reject(new Error(`${awaited} no answer in ${this.#timeoutMs} ms`)),
        this.#timeoutMs,
      );
    });
    try {
      const authorization = await Promise.race([this.#authorization(), deadline]);
      awaited = 'it gave';
      return await Promise.race([this.#exchange(request, authorization, over.signal), deadline]);
    } catch (error) {
      over.abort();
      throw new Unavailable(`${this.name} cannot be reached: ${messageOf(error).replace(/\.$/, '')}.`);
    } finally {
      clearTimeout(timer);
    }
  }

  async #authorization(): Promise<string | undefined> {
    const { auth, token } = this.#options;
    if (auth) return `Basic ${Buffer.from(`${auth.username}:${auth.password}`).toString('base64')}`;
    if (token === undefined) return undefined;
    try {
      const value: unknown = typeof token === 'function' ? await token() : token;
      if (isToken(value)) return `Bearer ${value.trim()}`;
    } catch (error) {
      throw new Error(`there is no token for it: ${messageOf(error)}`);
    }
    throw new Error('its token function must return the token alone, as a string');
  }

  async #exchange(
    { method, path, body }: RegistryRequest,
    authorization: string | undefined,
    signal: AbortSignal,
  ): Promise<RegistryResponse> {
    const headers = {
      ...this.#options.headers,
      ...(authorization && { authorization }),
      ...(body && { 'content-type': MEDIA_TYPE }),
      accept: `${MEDIA_TYPE}, application/json`,
      // Requests are few. Behind a load balancer, a kept connection would ask a lagging node every time.
      connection: 'close',
    };
    const { request } = this.#base.startsWith('https:') ? https : http;
    const response = await new Promise<http.IncomingMessage>((resolve, reject) => {
      request(this.#base + path, { ...this.#options.tls, method, headers, signal }, resolve)
        .on('error', reject)
        .end(body && JSON.stringify(body));
    });
    const status = response.statusCode ?? 0;
    return { status, body: jsonIn(await text(response)), retryAfter: response.headers['retry-after'] };
  }
}

function checkedUrl({ url, auth, token, tls }: RegistryOptions): URL {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  if (!parsed || !/^https?:$/.test(parsed.protocol))
    throw invalid('URL must begin with http:// or https://.');
  if (tls && parsed.protocol !== 'https:') throw invalid('"tls" needs a URL that begins with https://.');
  if (auth && token !== undefined) throw invalid('"auth" and "token" cannot both be used. Leave one out.');
  if (token !== undefined && typeof token !== 'function' && !isToken(token))
    throw invalid('"token" must be the token alone, with no "Bearer", or a function that returns it.');
  return parsed;
}

function isToken(value: unknown): value is string {
  return typeof value === 'string' && /^[!-~]+$/.test(value.trim());
}

function invalid(problem: string): QuadrilleError {
  return new QuadrilleError('INVALID_CONFIGURATION', `The schema registry's ${problem}`);
}

function jsonIn(body: string): unknown {
  try {
    return JSON.parse(body);
  } catch {
    return undefined;
  }
}
