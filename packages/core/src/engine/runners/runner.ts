import type { Queryable } from '../../database/session.ts';
import type { CallContext, EffectTiming } from '../../declare/effect.ts';
import type { EventType } from '../../declare/event.ts';
import type { MaybePromise } from '../../declare/handler.ts';
import type { Cancellation } from '../../declare/origin.ts';
import type { Verdicts } from '../../declare/outcome.ts';
import type { RunningStatus } from '../../declare/status.ts';
import type { InboxRow } from '../../store/inbox.ts';
import type { OutboxEntry } from '../../store/outbox.ts';
import type { StateRow } from '../../store/states.ts';
import type { Task } from '../../store/tasks.ts';
import type { Encoded } from '../../wire/codec.ts';
import type { Answer, Job, Purpose } from '../job.ts';
import type { Unit } from '../unit/unit.ts';
import type { Action } from './action.ts';

/** Resolves to the verdict, or to undefined when a lookup finds nothing. */
export type Trip = (context: CallContext<unknown>) => Promise<unknown>;

/** A handler's dealings with the outside world. */
export interface Effect {
  readonly timing: EffectTiming;
  readonly canLookUp: boolean;
  /** By outcome, the events whose data a verdict carries. Missing where an answer has nothing to record. */
  readonly verdicts?: Readonly<Record<string, EventType | undefined>>;
  /** Reads all that the trip needs. Undefined if the handler no longer has that function. */
  trip<Tx>(unit: Unit<Tx>, job: Job, purpose: Purpose): Trip | undefined;
  /** Stores what did happen. Returns the action taken. */
  settle<Tx>(unit: Unit<Tx>, job: Job, answer: Answer): Promise<string>;
  /** For a call that is known not to have taken effect: ends the work if its saga no longer wants it. */
  abandonIfRecalled<Tx>(unit: Unit<Tx>, job: Job): Promise<boolean>;
}

export type Decide = (context: Verdicts<unknown, unknown> & { readonly data: unknown }) => unknown;

export type Give = (context: Verdicts<unknown, unknown>) => unknown;
export type Answering = 'applied' | 'kept' | 'too-late';

/**
 * The engine's half of a kind of handler. The half in `kinds` decides, as a pure function; this one
 * gives it the stored state, and turns its decision into users' code to run and rows to write.
 */
export interface Runner {
  /** What to do about a job. Deciding changes nothing, so an action can be dropped. */
  decide<Tx>(unit: Unit<Tx>, job: Job): MaybePromise<Action<Tx>>;
  /** Before any key is locked: of these jobs, those that name no ask and can mean only one, with that ask. */
  soleAsksOf?(database: Queryable, participant: string, jobs: readonly Job[]): Promise<[Job, string][]>;
  /** Reads at once what deciding about these jobs is likely to need. */
  readAhead?<Tx>(unit: Unit<Tx>, jobs: readonly Job[]): Promise<void>;
  /** Whether it can do this job for many sagas in one call. */
  hasSetForm?(job: Job): boolean;
  /** Whether this job only keeps Quadrille's own books: it runs no code of users', and no saga waits for it. */
  isBookkeeping?(job: Job): boolean;
  readonly effect?: Effect;
  /** For a handler that tells duplicates by the inbox. */
  inboxRowOf?(job: Job): InboxRow | undefined;
  /** The schemas that a row's data was written with. */
  schemasIn?(row: StateRow | undefined): string[];
  /** What discarding a dead letter does, if not to close it. `not-called` lets the work that waited for it go on. */
  onDiscard?<Tx>(unit: Unit<Tx>, task: Task): 'refuse' | 'not-called' | undefined;
  /** Refuses a release that could not finish the sagas which its database has. */
  checkRelease?(database: Queryable, participant: string): Promise<void>;
  /** For an origin that acts as soon as a saga has begun: what the saga's row must hold until then. */
  firstDetail?(start: OutboxEntry & Encoded): object;
  /** For an origin, and a running saga. Undefined while it simply goes forward. */
  phaseOf?(row: StateRow): Omit<RunningStatus, 'state'> | undefined;
  /** For an origin, and a saga that has a row. `holder` is a unit of the same transaction that has it too. */
  cancel?<Tx>(unit: Unit<Tx>, job: Job, request: Cancellation, holder: Unit<Tx> | undefined): Promise<string>;
  resolve?<Tx>(
    unit: Unit<Tx>,
    job: Job,
    decide: Decide,
    holder: Unit<Tx> | undefined,
  ): Promise<'applied' | 'too-late'>;
  answer?<Tx>(unit: Unit<Tx>, job: Job, give: Give, holder: Unit<Tx> | undefined): Promise<Answering>;
}
