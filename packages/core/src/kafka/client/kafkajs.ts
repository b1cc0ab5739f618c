// Quadrille uses kafkajs for connections, SASL and Kafka's request formats, and drives them itself.
// kafkajs's own consumer and producer cannot heartbeat in the background, keep a missing topic from
// the others, or refuse a commit on a lost partition. The layer below them is not a public API, so
// the version is pinned and checked, and this is the only file that reaches into it.
import type { ISocketFactory, Logger, Mechanism, SASLOptions } from 'kafkajs';
// @ts-expect-error untyped
import KafkaJsConnection from 'kafkajs/src/network/connection.js';
// @ts-expect-error untyped
import Encoder from 'kafkajs/src/protocol/encoder.js';
// @ts-expect-error untyped
import errors from 'kafkajs/src/protocol/error.js';
// @ts-expect-error untyped
import apiKeys from 'kafkajs/src/protocol/requests/apiKeys.js';
// @ts-expect-error untyped
import definitions from 'kafkajs/src/protocol/requests/index.js';
// @ts-expect-error untyped
import bearer from 'kafkajs/src/protocol/sasl/oauthBearer/request.js';
import manifest from 'kafkajs/package.json' with { type: 'json' };
import { QuadrilleError } from '../../errors.ts';
import { Code } from './api.ts';

const SUPPORTED_VERSION = '2.2.4';

/** A request, and the way to read its answer. `parse` throws on the first error code it finds. */
export interface Exchange<Response> {
  readonly request: { apiKey: number; apiVersion: number; apiName: string; encode(): Promise<unknown> };
  readonly response: {
    decode(bytes: Buffer): Promise<Response>;
    parse(decoded: Response): Promise<Response>;
  };
}

export type Versions = Record<number, { readonly minVersion: number; readonly maxVersion: number }>;

export interface Link {
  /** Requests are held back until this time, when a broker's quota asks for it. */
  readonly requestQueue: { readonly throttledUntil: number };
  /** How long the last login is good for, in ms. It is 0 for no limit. */
  readonly sessionLifetime: { toNumber(): number };
  /** `isAuthenticated` turns false this many ms before the session ends. */
  reauthenticationThreshold: number;
  isAuthenticated(): boolean;
  connect(): Promise<unknown>;
  setVersions(versions: Versions): void;
  setSupportAuthenticationProtocol(supported: boolean): void;
  authenticate(): Promise<void>;
  send<Response>(exchange: Exchange<Response>): Promise<Response>;
}

interface LinkOptions {
  readonly host: string;
  readonly port: number;
  readonly clientId: string;
  readonly sasl: SASLOptions | Mechanism | undefined;
  readonly socketFactory: ISocketFactory;
  readonly logger: Omit<Logger, 'setLogLevel'>;
  readonly connectionTimeout: number;
}

export function requireSupportedKafkaJs(): void {
  if (manifest.version === SUPPORTED_VERSION) return;
  throw new QuadrilleError(
    'INVALID_CONFIGURATION',
    `Quadrille needs kafkajs ${SUPPORTED_VERSION}, but ${manifest.version} is installed for it. Remove the override that replaces it.`,
  );
}

export function createLink(options: LinkOptions): Link {
  // Requests are timed by the caller, which spares an idle connection ten wake-ups a second.
  const link = new KafkaJsConnection({ ...options, enforceRequestTimeout: false });
  // Left alone, an empty queue re-arms a 1 ms timer for ever.
  const queue = link.requestQueue;
  const schedule = queue.scheduleCheckPendingRequests.bind(queue);
  queue.scheduleCheckPendingRequests = (): void => {
    if (queue.pending.length > 0) schedule();
  };
  return link;
}

/** Builds a request in the newest version that both sides know, or else in the nearest that kafkajs has. */
export function exchangeFor<Response>(versions: Versions, api: string, request: unknown): Exchange<Response> {
  const definition = definitions.requests[api];
  const ours: number[] = definition.versions.map(Number);
  const newest = versions[apiKeys[api]]?.maxVersion ?? Infinity;
  return definition.protocol({ version: ours.findLast((version) => version <= newest) ?? ours[0] })(request);
}

/** A request whose body is already encoded. */
export function encodedRequest(
  apiName: string,
  apiVersion: number,
  body: Buffer,
): Exchange<unknown>['request'] {
  return {
    apiKey: apiKeys[apiName],
    apiVersion,
    apiName,
    encode: () => Promise.resolve(new Encoder(body.length).writeBuffer(body)),
  };
}

/** The first message of an OAUTHBEARER login. */
export function bearerRequest(
  token: string,
  extensions: Readonly<Record<string, string>> | undefined,
): Promise<{ encode(): Promise<Buffer> }> {
  return bearer({}, { value: token, extensions });
}

export function errorForCode(code: number): Error {
  const error: Error = errors.createErrorFromCode(code);
  if (code === Code.topicNotAuthorized)
    error.message = 'an ACL is missing. "quadrille provision --print" lists those that are needed.';
  return error;
}
