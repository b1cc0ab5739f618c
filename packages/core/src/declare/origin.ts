import { QuadrilleError } from '../errors.ts';
import type { OriginDeclaration } from './declaration.ts';
import { type Duration, milliseconds } from './duration.ts';
import type { EventType } from './event.ts';
import { describeFlow, type Flow } from './flow.ts';
import type { HandlerOptions, ManyContext, MaybePromise, TransactionContext } from './handler.ts';
import { describeTrigger, type Trigger } from './join.ts';

export type Ending = 'completed' | 'cancelled';

export interface Cancellation {
  /** `unknown-saga` is a saga on the topics that this database never began, as after a restore. */
  readonly cause: 'event' | 'deadline' | 'request' | 'unknown-saga';
  /** The refusal's reason, the one given to `cancel`, or a sentence about the cause. */
  readonly reason: string;
}

/** Endings get no event data, so that no unreadable payload can keep a saga from ending. */
export interface OriginOptions<Deps, Tx, Completed, Cancelled> extends HandlerOptions {
  readonly complete: {
    readonly on: Trigger;
    /** Returns the data of the flow's `completes` event. */
    run(this: void, context: TransactionContext<Deps, Tx>): MaybePromise<Completed>;
    /** The set-based form of `run`, with one result for each saga. */
    runMany?(this: void, context: ManyContext<Deps, Tx, object>): Promise<readonly Completed[]>;
  };
  readonly cancel: {
    /** Any one of these cancels the saga. */
    readonly on: readonly EventType[];
    /** Counted from `begin`, on this database's clock. */
    readonly deadline: Duration;
    /** Returns the data of the flow's `cancels` event. */
    run(this: void, context: TransactionContext<Deps, Tx> & Cancellation): MaybePromise<Cancelled>;
    /** The set-based form of `run`, with one result for each saga. */
    runMany?(this: void, context: ManyContext<Deps, Tx, Cancellation>): Promise<readonly Cancelled[]>;
  };
}

/** The place where a flow's sagas begin and end, to pass to `begin` and `cancel`. */
export interface Origin<Start = unknown> {
  readonly kind: 'origin';
  readonly participant: string;
  /** The name of its flow. */
  readonly name: string;
  /** Carries `Start` for the type checker. Never set. */
  readonly types?: { start: Start };
}

export type AnyOriginOptions = OriginOptions<unknown, unknown, unknown, unknown>;

export function describeOrigin(flow: Flow, { complete, cancel }: AnyOriginOptions): OriginDeclaration {
  const completeOn = describeTrigger(complete.on);
  const cancelOn = cancel.on.map((event) => event.name);
  const roles = [flow.starts.name, ...completeOn.map((part) => part.event), ...new Set(cancelOn)];
  const ambiguous = roles.find((event, index) => roles.indexOf(event) !== index);
  if (ambiguous) {
    throw new QuadrilleError(
      'INVALID_DECLARATION',
      `The origin of "${flow.name}" gives "${ambiguous}" two meanings. An event may start, complete or cancel a saga: keep one.`,
    );
  }
  const deadlineMs = milliseconds(cancel.deadline, `The deadline of flow "${flow.name}"`);
  return { kind: 'origin', name: flow.name, flow: describeFlow(flow), completeOn, cancelOn, deadlineMs };
}
