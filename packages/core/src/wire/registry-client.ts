import type { z } from 'zod';
import { Unavailable } from '../errors.ts';
import { backoffMs, pause } from '../timing.ts';
import type { RegistryOptions } from '../transport/options.ts';
import { RegistryHttp, type RegistryRequest, type RegistryResponse } from './registry-http.ts';

const TIMEOUT_MS = 5000;
const RETRIES = 6;
const RETRY_MS = { first: 250, longest: 8000, longestAsked: 30_000 };
/** No such subject, version, schema, or rule of the subject's own. */
const NOT_FOUND = new Set([40401, 40402, 40403, 40408]);

/** The registry understood the request and refused it. */
export class RegistryRefusal extends Unavailable {}

/** Something answered, but it does not know the request. */
export class UnknownEndpoint extends Unavailable {}

/** The credentials are wrong, or lack the right to do this. */
export class RegistryDenial extends Unavailable {}

/** It answered 429 or 5xx, to every try. */
export class RegistryTrouble extends Unavailable {}

export interface Patience {
  /** For each request. Default 5 s. */
  readonly timeoutMs?: number;
  /** After an answer of 429 or 5xx. Default 6, which takes up to 16 s unless the registry asks for longer. */
  readonly retries?: number;
}

/** The path of a subject, or of something below it. */
export function subjectPath(subject: string, below = ''): string {
  return `/subjects/${encodeURIComponent(subject)}${below}`;
}

/** Asks a Confluent-compatible API, and tells a missing schema from a missing registry. */
export class RegistryClient {
  readonly #http: RegistryHttp;
  readonly #retries: number;

  constructor(options: RegistryOptions, { timeoutMs = TIMEOUT_MS, retries = RETRIES }: Patience = {}) {
    this.#http = new RegistryHttp(options, timeoutMs);
    this.#retries = retries;
  }

  get<Answer>(path: string, answer: z.ZodType<Answer>): Promise<Answer | undefined> {
    return this.ask({ method: 'GET', path }, answer);
  }

  /** Undefined only when the registry itself says that it has no such thing. Otherwise throws `Unavailable`. */
  async ask<Answer>(request: RegistryRequest, answer: z.ZodType<Answer>): Promise<Answer | undefined> {
    const { status, body } = await this.#send(request);
    const { error_code: code, message } = Object(body) as { error_code?: number; message?: string };
    if (status === 404 && NOT_FOUND.has(Number(code))) return undefined;
    const parsed = answer.safeParse(body);
    if (status === 200 && parsed.success) return parsed.data;

    const answered = `${this.#http.name} answered ${status}`;
    if (status === 401 || status === 403) {
      const asked = `${request.method} ${request.path.split('?')[0]}`;
      throw new RegistryDenial(`${answered} to ${asked}. Check its credentials and their rights.`);
    }
    if (status === 409 || status === 422) throw new RegistryRefusal(`${answered}: ${message}`);
    if (isPassing(status)) throw new RegistryTrouble(`${answered}${message ? `: ${message}` : '.'}`);
    throw new UnknownEndpoint(
      `${answered}, but not as a Confluent-compatible API would. Check the URL's path.`,
    );
  }

  /** Every request that Quadrille makes of a registry is safe to repeat. */
  async #send(request: RegistryRequest): Promise<RegistryResponse> {
    for (let failures = 0; ; failures++) {
      const response = await this.#http.send(request);
      if (!isPassing(response.status) || failures === this.#retries) return response;
      const askedMs = Math.min(askedWaitMs(response), RETRY_MS.longestAsked);
      await pause(Math.max(askedMs, backoffMs(failures, RETRY_MS.longest, RETRY_MS.first)));
    }
  }
}

function isPassing(status: number): boolean {
  return status === 429 || status >= 500;
}

/** `Retry-After` is a number of seconds, or a date. */
function askedWaitMs({ retryAfter = '' }: RegistryResponse): number {
  return /^\d+$/.test(retryAfter) ? Number(retryAfter) * 1000 : Date.parse(retryAfter) - Date.now() || 0;
}
