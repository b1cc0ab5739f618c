import confluent from '@kafkajs/confluent-schema-registry';
import type { SchemaRegistryAPIClient } from '@kafkajs/confluent-schema-registry/dist/api/index.js';
import type { z } from 'zod';
import { QuadrilleError, Unavailable } from '../errors.ts';
import type { RegistryOptions } from '../transport/options.ts';

const TIMEOUT_MS = 5000;
/** No such subject, version, schema, or rule of the subject's own. */
const NOT_FOUND = new Set([40401, 40402, 40403, 40408]);

type Endpoint = (api: SchemaRegistryAPIClient) => (parameters: never) => Promise<HttpResponse>;

interface HttpResponse {
  status(): number;
  data(): unknown;
  /** Set when no answer came, in which case the status is a made-up 400. */
  error(): Error | null;
}

/** The registry understood the request and refused it. */
export class RegistryRefusal extends Unavailable {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** Something answered, but it does not know the request. */
export class UnknownEndpoint extends Unavailable {}

/** The credentials are wrong, or lack the right to do this. */
export class RegistryDenial extends Unavailable {}

/**
 * Asks through the library's HTTP client, below its `encode`, `decode` and `register`: those keep
 * neither a schema's text nor the error code that tells a missing schema from a missing registry.
 */
export class RegistryClient {
  readonly #api: SchemaRegistryAPIClient;
  readonly #name: string;
  readonly #timeoutMs: number;

  constructor({ url, auth }: RegistryOptions, timeoutMs: number = TIMEOUT_MS) {
    const base = URL.canParse(url) ? new URL(url) : undefined;
    if (!base || !/^https?:$/.test(base.protocol)) {
      throw new QuadrilleError(
        'INVALID_CONFIGURATION',
        "The schema registry's URL must begin with http:// or https://.",
      );
    }
    this.#name = `The schema registry at ${base.origin}${base.pathname}`;
    this.#timeoutMs = timeoutMs;
    this.#api = new confluent.SchemaRegistry({ host: base.href.replace(/\/+$/, ''), auth })['api'];
    // Retrying is left to our callers. The `retry` option would turn it off for the whole process.
    const manifest = Reflect.get(this.#api, '_manifest') as { middleware: (() => unknown)[] };
    manifest.middleware = [
      keepFailures,
      ...manifest.middleware.filter(({ name }) => !name.startsWith('RetryMiddleware')),
    ];
  }

  /** Undefined only when the registry itself says that it has no such thing. Otherwise throws `Unavailable`. */
  async find<Answer>(
    endpoint: Endpoint,
    parameters: object,
    answer: z.ZodType<Answer>,
  ): Promise<Answer | undefined> {
    const response = await this.#send(endpoint, parameters);
    const status = response.status();
    const { error_code: code, message } = Object(response.data()) as {
      error_code?: number;
      message?: string;
    };
    if (status === 404 && NOT_FOUND.has(Number(code))) return undefined;
    const parsed = answer.safeParse(response.data());
    if (status === 200 && parsed.success) return parsed.data;

    const answered = `${this.#name} answered ${status}`;
    if (status === 401 || status === 403)
      throw new RegistryDenial(`${answered}. Check its credentials and their rights.`);
    if (status === 409 || status === 422) throw new RegistryRefusal(status, `${answered}: ${message}`);
    if (status < 500 && status !== 429) {
      throw new UnknownEndpoint(
        `${answered}, but not as a Confluent-compatible API would. Check the URL's path.`,
      );
    }
    throw new Unavailable(`${answered}${message ? `: ${message}` : '.'}`);
  }

  async #send(endpoint: Endpoint, parameters: object): Promise<HttpResponse> {
    const abort = new AbortController();
    let timer: NodeJS.Timeout | undefined;
    // The client never settles when a connection is cut in mid-answer, even if it is then aborted.
    const deadline = new Promise<never>((_, reject) => {
      timer = setTimeout(() => reject(new Error(`no answer in ${this.#timeoutMs} ms`)), this.#timeoutMs);
    });
    try {
      const response = await Promise.race([
        endpoint(this.#api)({ ...parameters, signal: abort.signal } as never),
        deadline,
      ]);
      const failure = response.error();
      if (failure) throw failure;
      return response;
    } catch (error) {
      abort.abort();
      // No `cause`: the client's errors can hold the request, and with it the password.
      const { message, code } = error as NodeJS.ErrnoException;
      throw new Unavailable(`${this.#name} cannot be reached: ${message || code}.`);
    } finally {
      clearTimeout(timer);
    }
  }
}

/** Passes a failed response on whole, where the library would reduce it to a status and a message. */
function keepFailures(): unknown {
  return { response: (next: () => Promise<unknown>) => next().catch((response: unknown) => response) };
}
