import type { KafkaOptions } from '@quadrille/core';
import type { PostgresServer } from './postgres.ts';
import type { Addresses, ServerName } from './servers.ts';

export type StackKind = 'environment' | 'local' | 'containers' | 'embedded';
export type Environment = Readonly<Record<string, string | undefined>>;

export interface Launch {
  /** Whether the server should outlive this process. */
  readonly detach: boolean;
  readonly signal: AbortSignal;
  readonly progress: (line: string) => void;
}

/** One way to have the three servers. Real ones leave no state in memory, so any process can take over. */
export interface Backend {
  readonly kind: StackKind;
  readonly addresses: Addresses;
  /** Default: the Postgres at its address. */
  readonly databases?: PostgresServer;
  /** What another process needs besides the addresses. */
  readonly variables?: Readonly<Record<string, string>>;
  /** Why the server does not answer. Default: it is asked, at its address. */
  probe?(server: ServerName): Promise<string | undefined>;
  /** Whether the server's process exists. It may not answer yet. */
  isRunning(server: ServerName): Promise<boolean>;
  /** Throws if the servers could not be launched: something to install, or a port in use. */
  check(servers: readonly ServerName[]): Promise<void>;
  /** Fetches and sets up what is missing, and returns once the process exists. */
  launch(server: ServerName, launch: Launch): Promise<void>;
  /** Returns once the process is gone and its ports are free. Does nothing if it is not running. */
  stop(server: ServerName, options: { readonly kill: boolean }): Promise<void>;
  /** Ends the servers if this process dies before it calls the function that is returned. */
  guard(): () => void;
  /** What to show when the server does not come up. */
  lastWords(server: ServerName): Promise<string>;
  /** Deletes the data of servers that are stopped. */
  wipe(): Promise<void>;
  secureKafka?(): Promise<KafkaOptions>;
}

/** The stack cannot do what was asked. The message names the cause and the remedy. */
export class StackError extends Error {
  override readonly name: string = 'StackError';
}

/** This machine has no way to run real servers. */
export class NoServers extends StackError {
  readonly code = 'NO_SERVERS';
}
