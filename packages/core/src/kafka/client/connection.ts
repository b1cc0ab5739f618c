import type { Socket } from 'node:net';
import type { Logger as KafkaJsLogger } from 'kafkajs';
import type { Logger } from 'pino';
import { messageOf, Unavailable } from '../../errors.ts';
import type { KafkaOptions } from '../../transport/options.ts';
import { type Api, codeOf } from './api.ts';
import { createLink, type Exchange, exchangeFor, type Link, type Versions } from './kafkajs.ts';
import { loginFor } from './login.ts';
import { type Address, addressText, openSocket } from './sockets.ts';

export const REQUEST_TIMEOUT_MS = 10_000;
const CONNECT_TIMEOUT_MS = 5000;
const API_VERSIONS: Versions = { 18: { maxVersion: 2 } };

export interface RequestOptions {
  /** Default 10 s, connecting included. */
  readonly timeoutMs?: number;
  /** Leave the error codes in the response, where each topic has its own. Default: throw the first. */
  readonly keepErrors?: boolean;
}

/**
 * One socket to one broker, which answers its requests in order. It is never reopened: after any
 * failure it is `closed`, every request on it has been rejected, and its owner makes another.
 */
export class Connection {
  readonly #address: Address;
  readonly #link: Link;
  readonly #waiting = new Set<(error: Error) => void>();
  #ready: Promise<Versions> | undefined;
  #socket: Socket | undefined;
  #failure: Error | undefined;

  constructor(address: Address, options: KafkaOptions, log: Logger) {
    this.#address = address;
    this.#link = createLink({
      ...address,
      clientId: options.clientId ?? 'quadrille',
      sasl: loginFor(options.sasl),
      logger: kafkaJsLogger(log),
      connectionTimeout: CONNECT_TIMEOUT_MS,
      socketFactory: ({ onConnect }) => {
        this.#socket = openSocket(options, address, onConnect);
        this.#socket.on('error', (error) => this.#fail(messageOf(error), error));
        this.#socket.on('end', () => this.#fail('the broker closed the connection'));
        return this.#socket;
      },
    });
  }

  get closed(): boolean {
    return this.#failure !== undefined;
  }

  request<Name extends keyof Api>(
    api: Name,
    request: Api[Name][0],
    { timeoutMs, keepErrors }: RequestOptions = {},
  ): Promise<Api[Name][1]> {
    return this.exchange((versions) => {
      const exchange = exchangeFor<Api[Name][1]>(versions, api, request);
      if (!keepErrors) return exchange;
      return {
        ...exchange,
        response: { ...exchange.response, parse: (decoded) => Promise.resolve(decoded) },
      };
    }, timeoutMs);
  }

  /** Rejects with the broker's own error if it answered with one, and otherwise with `Unavailable`. */
  exchange<Response>(
    build: (versions: Versions) => Exchange<Response>,
    timeoutMs = REQUEST_TIMEOUT_MS,
  ): Promise<Response> {
    if (this.#failure) return Promise.reject(this.#failure);
    const throttledMs = Math.max(0, this.#link.requestQueue.throttledUntil - Date.now());
    const timer = setTimeout(() => this.#fail(`no answer in ${timeoutMs} ms`), timeoutMs + throttledMs);
    return new Promise<Response>((resolve, reject) => {
      this.#waiting.add(reject);
      this.#ready ??= this.#open();
      this.#ready
        .then((versions) => this.#link.send(build(versions)))
        .then(resolve, (error: unknown) => {
          if (codeOf(error) === undefined) this.#fail(messageOf(error), error);
          reject(error);
        })
        .finally(() => this.#waiting.delete(reject));
    }).finally(() => clearTimeout(timer));
  }

  close(): void {
    this.#fail('this client closed the connection');
  }

  async #open(): Promise<Versions> {
    try {
      await this.#link.connect();
      const { apiVersions } = await this.#link.send(
        exchangeFor<Api['ApiVersions'][1]>(API_VERSIONS, 'ApiVersions', {}),
      );
      const versions = Object.fromEntries(apiVersions.map((api) => [api.apiKey, api]));
      this.#link.setVersions(versions);
      this.#link.setSupportAuthenticationProtocol(true);
      await this.#link.authenticate();
      return versions;
    } catch (error) {
      this.#fail(messageOf(error), error);
      throw error;
    }
  }

  #fail(reason: string, cause?: unknown): void {
    if (this.#failure) return;
    this.#failure = new Unavailable(`Kafka at ${addressText(this.#address)} is unavailable: ${reason}`, {
      cause,
    });
    for (const reject of this.#waiting) reject(this.#failure);
    // With an error, so that kafkajs stops its timers and lets go of its requests.
    this.#socket?.destroy(this.#failure);
  }
}

/** kafkajs complains of every failed attempt, so it goes to `debug`. Its own `debug` holds payloads. */
function kafkaJsLogger(log: Logger): KafkaJsLogger {
  const write = (message: string, details?: object): void => log.debug({ kafkajs: details }, message);
  const ignore = (): void => {};
  const logger: KafkaJsLogger = {
    error: write,
    warn: write,
    info: write,
    debug: ignore,
    setLogLevel: ignore,
    namespace: () => logger,
  };
  return logger;
}
