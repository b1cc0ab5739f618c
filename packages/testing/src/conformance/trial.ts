import type { DatabaseAdapter, RunningParticipant } from '@quadrille/core';
import type { Sandbox } from '../sandbox/sandbox.ts';
import type { Jobs } from './jobs.ts';

/** An adapter on the database whose URL it was opened with. */
export interface AdapterUnderTest<Tx> {
  readonly adapter: DatabaseAdapter<Tx>;
  /** Runs one statement as a handler would: through your library, and not through the adapter. */
  readonly execute: (tx: Tx, sql: string) => PromiseLike<unknown>;
  readonly close: () => unknown;
}

export interface Trial<Tx> extends AdapterUnderTest<Tx> {
  readonly box: Sandbox;
  readonly url: string;
  /** Leaves a row in the transaction. */
  readonly mark: (tx: Tx, name: string) => Promise<void>;
  /** Whether that row was committed, as another connection sees it. */
  readonly isKept: (name: string) => Promise<boolean>;
}

export interface RunningTrial<Tx> extends Trial<Tx>, Jobs<Tx> {
  readonly sagas: RunningParticipant<Tx>;
}

/** Each rule is a sentence about the adapter, and a function that throws if it is untrue. */
export type Rules<Subject> = Readonly<Record<string, (subject: Subject) => Promise<void>>>;
