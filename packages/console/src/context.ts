import type { SchemaRegistry, Transport } from '@quadrille/core/internal/cluster';
import { Postgres } from '@quadrille/core/internal/database';
import type { Logger } from 'pino';
import type { Registry } from 'prom-client';
import type { OwnTopics } from './tracker/batch.ts';

/** What the console's parts share. */
export interface Context {
  readonly database: Postgres;
  readonly transport: Transport;
  readonly registry: SchemaRegistry;
  readonly topics: OwnTopics;
  /** How long work may be overdue before its saga counts as stuck. */
  readonly patienceMs: number;
  readonly log: Logger;
  readonly metrics: Registry;
}
