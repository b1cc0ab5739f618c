import type { Socket } from 'node:net';
import type { Logger as KafkaJsLogger } from 'kafkajs';
import type { Logger } from 'pino';
import { messageOf, QuadrilleError, Unavailable } from '../../errors.ts';
import type { KafkaOptions } from '../../transport/options.ts';
import { type Api, Code, codeOf } from './api.ts';
import { createLink, type Exchange, exchangeFor, type Link, type Versions } from './kafkajs.ts';
import { loginFor } from './login.ts';
import { type Address, addressText, openSocket } from './sockets.ts';

export const REQUEST_TIMEOUT_MS = 10_000;
const CONNECT_TIMEOUT_MS = 5000;
const API_VERSIONS: Versions = { 18: { minVersion: 0, maxVersion: 2 } };
/** The share of a session that is left when the connection logs in again. */
const SESSION_MARGIN = 0.2;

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
  readonly #logsIn: boolean;
  readonly #waiting = new Set<(error: Error) => void>();
  #ready: Promise<Versions> | undefined;
  #socket: Socket | undefined;
  #failure: Error | undefined;

  constructor(address: Address, options: KafkaOptions, log: Logger) {
    this.#address = address;
    this.#logsIn = options.sasl !== undefined;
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

  /**
   * Rejects with the broker's own error if it answered with one, with a `QuadrilleError` if it does
   * not support the request, and otherwise with `Unavailable`.
   */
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
        .then((versions) => this.#send(build(versions), versions))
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

  async #send<Response>(exchange: Exchange<Response>, versions: Versions): Promise<Response> {
    const { apiKey, apiName, apiVersion } = exchange.request;
    const taken = versions[apiKey];
    // A broker answers such a request by hanging up, which would pass for an outage.
    if (!taken || apiVersion < taken.minVersion || apiVersion > taken.maxVersion) {
      const offer = taken ? `only versions ${taken.minVersion} to ${taken.maxVersion}` : 'no version of it';
      throw this.#unsupported(`${apiName} version ${apiVersion} (it takes ${offer})`);
    }
    if (this.#logsIn && !this.#link.isAuthenticated()) await this.#logIn();
    return this.#link.send(exchange);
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
      return versions;
    } catch (error) {
      const isTooOld = codeOf(error) === Code.unsupportedVersion;
      this.#fail(messageOf(error), isTooOld ? this.#unsupported('ApiVersions version 2') : error);
      throw error;
    }
  }

  async #logIn(): Promise<void> {
    try {
      await this.#link.authenticate();
      // With kafkajs's fixed 10 s, a short session would be renewed at every request, which brokers refuse.
      this.#link.reauthenticationThreshold = Math.floor(
        this.#link.sessionLifetime.toNumber() * SESSION_MARGIN,
      );
    } catch (error) {
      this.#fail(messageOf(error), error);
      throw error;
    }
  }

  #unsupported(request: string): QuadrilleError {
    return new QuadrilleError(
      'INVALID_CONFIGURATION',
      `Kafka at ${addressText(this.#address)} does not support the request ${request}. Use a broker that speaks the protocol of Kafka 2.1 to 4.`,
    );
  }

  #fail(reason: string, cause?: unknown): void {
    if (this.#failure) return;
    this.#failure =
      cause instanceof QuadrilleError
        ? cause
        : new Unavailable(`Kafka at ${addressText(this.#address)} is unavailable: ${reason}`, { cause });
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
