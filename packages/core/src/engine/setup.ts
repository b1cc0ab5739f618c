import type { Logger } from 'pino';
import type { Habit } from '../database/convoy/habit.ts';
import type { Database } from '../database/database.ts';
import type { SagaCalls } from '../declare/calls.ts';
import type { Definition, Handler } from '../declare/definition.ts';
import type { Duration } from '../declare/duration.ts';
import type { OutboxRow } from '../store/outbox.ts';
import type { WriterSchemas } from '../store/schemas.ts';
import type { Timers } from '../timing.ts';
import type { SchemaRegistry } from '../wire/codec.ts';
import type { Activity } from '../telemetry/activity.ts';
import type { Note } from '../wire/journal.ts';
import type { Hold } from './apply/in-unit.ts';
import type { Runner } from './runners/runner.ts';
import type { Job } from './job.ts';

/** What a transaction did. It is reported only after Postgres has said that it committed. */
export interface Committed {
  readonly outbox: readonly OutboxRow[];
  readonly activities: readonly Activity[];
  readonly notes: readonly Note[];
  /** Milliseconds until the soonest task or deadline that it set, if any. */
  readonly dueIn: number | undefined;
}

/** A piece of the runtime's work that may take several transactions: some jobs, or publishing one event's rows. */
export type Undertaking =
  | { readonly kind: 'work'; readonly jobs: readonly Job[] }
  | { readonly kind: 'relay'; readonly event: string };

/** All that the engine depends on. */
export interface Setup<Tx> {
  readonly definition: Definition;
  readonly database: Database<Tx>;
  readonly registry: SchemaRegistry;
  readonly schemas: WriterSchemas;
  readonly deps: unknown;
  readonly log: Logger;
  readonly retry: readonly Duration[] | undefined;
  readonly handlerTimeoutMs: number;
  /** When each handler first started. */
  readonly startsAt: ReadonlyMap<string, number>;
  /** The units that are open in this process. */
  readonly holds: Set<Hold<Tx>>;
  /** By the name that an invocation has as its `batch`. */
  readonly habits: Map<string, Habit>;
  readonly callsIn: (tx: Tx) => SagaCalls;
  readonly runnerOf: (handler: Handler) => Runner;
  /** In a simulation, how fast the machine is must not decide which jobs share a transaction. */
  readonly virtualTime?: boolean;
  /** Set where a `Recovery` runs. Without one, nothing would ever end a hold on endings. */
  readonly recovers?: boolean;
  readonly timers: Timers;
  readonly now: () => number;
  readonly random: () => number;
  readonly newId: () => string;
  /** Lets a driver tell what each transaction is for. */
  readonly undertake: <Result>(what: Undertaking, work: () => Promise<Result>) => Promise<Result>;
  readonly onCommitted: (committed: Committed) => void;
  /** Something was written in a transaction whose commit, if it comes, will not be seen. */
  readonly onUnseenWrite: () => void;
}
