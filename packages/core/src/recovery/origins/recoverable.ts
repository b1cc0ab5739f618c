import type { Queryable, Session } from '../../database/session.ts';
import type { Setup } from '../../engine/setup.ts';
import type { Frame } from '../../kinds/plan/state.ts';
import type { StateRow } from '../../store/states.ts';
import type { IncomingRecord, Transport } from '../../transport/transport.ts';
import type { Published } from '../adopt.ts';

export interface Topics {
  readonly transport: Transport;
  readonly topicFor: (name: string) => string;
  readonly signal: AbortSignal;
}

export type Sighting = Published & { readonly record: IncomingRecord };
export type Frames = ReadonlyMap<string, Frame>;

/** A saga as it must be stored, for its requests to be accounted for. */
export interface Amended {
  readonly row: StateRow;
  readonly frames: Frames;
  readonly stopsDeadline?: boolean;
}

/** What a kind of origin adds to a recovery, beyond the starts and endings that all kinds have. */
export interface Recoverable {
  /** The `detail` of a saga that is known only by its requests. It is cancelled, unless its pivot says that it is too late. */
  readonly forgotten: object;
  /** Undefined if the row accounts for the request already. */
  withRequest(row: StateRow, frames: Frames, request: Published): Amended | undefined;
  /** By saga, the stored frames that these requests concern. */
  readFrames?(
    database: Queryable,
    participant: string,
    requests: readonly Published[],
    rows: ReadonlyMap<string, StateRow>,
  ): Promise<ReadonlyMap<string, Frames>>;
  /** Others' events that it cannot afford to lose. */
  readonly awaited?: {
    readonly events: readonly string[];
    keep<Tx>(setup: Setup<Tx>, sightings: readonly Sighting[]): Promise<void>;
  };
  /** Runs when the comparison is done, while the recovery still holds endings back. */
  gather?<Tx>(setup: Setup<Tx>, topics: Topics): Promise<void>;
  /** Runs in the transaction that ends the recovery. */
  resume?<Tx>(session: Session<Tx>, participant: string): void;
}
