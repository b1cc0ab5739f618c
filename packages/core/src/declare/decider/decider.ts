import type { SagaCalls } from '../calls.ts';
import type { MaybePromise } from '../handler.ts';

/** The rows that one saga named in `keys`, as the sagas before it left them. */
export interface Rows<Row> {
  /** The saga's own copy, which it may change. Undefined if there is no such row. */
  get(key: string): Row | undefined;
  /** Adds a row, or replaces one. */
  set(key: string, row: Row): void;
}

export interface Subject {
  readonly sagaId: string;
  readonly ask?: string;
}

/**
 * A handler that is written once, and serves a lone saga or a group: it loads for all, decides for
 * each in turn, and saves for all. Write `load` before `decide`, and that before `save`, so that their types follow.
 */
export interface Decider<Deps, Tx, Saga, Row, Result, Saved, Tools = unknown> {
  /** Names the rows that one saga needs. Default: its id. */
  keys?(this: void, saga: Subject & Saga & { readonly deps: Deps }): string | readonly string[];
  /** Reads the rows as plain data, by key. It must lock those that `decide` may change. `keys` is sorted, and has no repeats. */
  load?(
    this: void,
    context: { readonly tx: Tx; readonly deps: Deps; readonly keys: string[] },
  ): MaybePromise<ReadonlyMap<string, Row>>;
  /** The rules for one saga, with no I/O. If it refuses, what it did to `rows` is dropped. */
  decide?(
    this: void,
    context: Subject & Saga & Tools & { readonly deps: Deps; readonly rows: Rows<NoInfer<Row>> },
  ): Result;
  /** Writes what was decided. `changed` has each row that ended up different, once, in the order of the keys. */
  save?(
    this: void,
    context: Saved &
      SagaCalls & {
        readonly tx: Tx;
        readonly deps: Deps;
        readonly changed: ReadonlyMap<string, NoInfer<Row>>;
      },
  ): MaybePromise<unknown>;
}

/** For work that cannot refuse. `save` gets every saga, with what `decide` returned for it. */
export type SureDecider<Deps, Tx, Saga, Row, Result, Tools = unknown> = Decider<
  Deps,
  Tx,
  Saga,
  Row,
  Result,
  { readonly sagas: readonly (Subject & Saga & { readonly result: NoInfer<Result> })[] },
  Tools
>;

/** What a step's `save` gets. It never hears of a saga that was refused. */
export interface Accepted<Data, Done, Kept> {
  readonly succeeded: readonly (Subject & {
    readonly data: Data;
    readonly done: Done;
    readonly kept: Kept;
  })[];
  /** Those for which `decide` returned `wait()` or `call()`. */
  readonly deferred: readonly (Subject & { readonly data: Data; readonly outcome: 'waiting' | 'calling' })[];
}

export type AnyDecider = Decider<unknown, unknown, object, unknown, unknown, object>;
