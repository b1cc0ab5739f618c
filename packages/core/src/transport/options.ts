import type { ConnectionOptions } from 'node:tls';
import type { Duration } from '../declare/duration.ts';

export interface KafkaOptions {
  /** `host:port` addresses. */
  readonly brokers: readonly string[];
  /** `true` trusts the system's authorities. */
  readonly tls?: boolean | ConnectionOptions;
  readonly sasl?:
    | {
        readonly mechanism: 'plain' | 'scram-sha-256' | 'scram-sha-512';
        readonly username: string;
        readonly password: string;
      }
    | {
        readonly mechanism: 'oauthbearer';
        /** Called when a connection logs in, and again before its session ends. Cache the token if it is costly. */
        readonly token: () => string | Promise<string>;
        /** Sent with the token, such as Confluent Cloud's `logicalCluster` and `identityPoolId`. */
        readonly extensions?: Readonly<Record<string, string>>;
        readonly username?: never;
        readonly password?: never;
      };
  /** What brokers call this client in their logs, metrics and quotas. Default: `quadrille.<participant>.<host>.<pid>`. */
  readonly clientId?: string;
  /** How long a silent instance keeps its partitions. Default 10 s; the broker's minimum is usually 6 s. */
  readonly sessionTimeout?: Duration;
}

export interface RegistryOptions {
  /** The base of a Confluent-compatible API. It may have a path. */
  readonly url: string;
  readonly auth?: { readonly username: string; readonly password: string };
  /** A bearer token, in place of `auth`. A function is called for each request, so cache the token if it is costly. */
  readonly token?: string | (() => string | Promise<string>);
  /** Sent with each request, such as Confluent Cloud's `target-sr-cluster` and `Confluent-Identity-Pool-Id`. */
  readonly headers?: Readonly<Record<string, string>>;
  /** For an https:// URL: authorities to trust in place of the system's, and a client certificate. */
  readonly tls?: ConnectionOptions;
}

/** How to reach the servers that all participants share. */
export interface Cluster {
  readonly kafka: KafkaOptions;
  readonly registry: RegistryOptions;
  /** The topic of each event, and of Quadrille's own three topics. Default: the name itself. */
  readonly topicFor?: (name: string) => string;
}
