import { QuadrilleError } from '../errors.ts';
import { eventsOf } from '../kinds/join.ts';
import type { OriginDeclaration } from './declaration.ts';
import { type Duration, milliseconds } from './duration.ts';
import type { EventType } from './event.ts';
import { describeFlow, type Flow, requirePositiveInteger } from './flow.ts';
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

/** The point of no return of a choreographed flow. */
export interface Commit<Deps, Tx, GoAhead> {
  /** The flow version that added it. Older sagas go on without. Default 1. */
  readonly since?: number;
  /** The successes of every other step that can refuse. */
  readonly on: Trigger;
  /** The go-ahead, which triggers the pivot. From then on neither the deadline nor anything else cancels the saga. */
  readonly emits: EventType<GoAhead>;
  /** The pivot's refusal, after which the saga can be cancelled again. */
  readonly refusal?: EventType;
  /** Returns the data of `emits`. */
  run(this: void, context: TransactionContext<Deps, Tx>): MaybePromise<NoInfer<GoAhead>>;
}

/**
 * The place where a flow's sagas begin and end, to pass to `begin`, `cancel` and `statusOf`.
 * `Pending` is what `cancel` can say besides an ending.
 */
export interface Origin<Start = unknown, Pending = never, Completed = unknown, Cancelled = unknown> {
  readonly kind: 'origin';
  readonly participant: string;
  /** The name of its flow. */
  readonly name: string;
  /** Carries its types for the type checker. Never set. */
  readonly types?: { start: Start; pending?: Pending; completed?: Completed; cancelled?: Cancelled };
}

/** What `cancel` says. A type derived from `cancel` itself, with no origin in hand, is an ending. */
export type CancelAnswer<Pending> = Ending | (unknown extends Pending ? never : Pending);

export type AnyOriginOptions = OriginOptions<unknown, unknown, unknown, unknown> & {
  readonly commit?: Commit<unknown, unknown, unknown>;
};

export function describeOrigin(
  flow: Flow,
  { complete, cancel, commit }: AnyOriginOptions,
): OriginDeclaration {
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
  const origin: OriginDeclaration = {
    kind: 'origin',
    name: flow.name,
    flow: describeFlow(flow),
    completeOn,
    cancelOn,
    deadlineMs,
  };
  return commit ? { ...origin, commit: describeCommit(origin, commit) } : origin;
}

function describeCommit(
  { flow, completeOn, cancelOn }: OriginDeclaration,
  { since = 1, on: trigger, emits, refusal }: Commit<unknown, unknown, unknown>,
): OriginDeclaration['commit'] {
  requirePositiveInteger(`"commit.since" of "${flow.name}"`, since);
  const on = describeTrigger(trigger);
  const [gates, awaited] = [eventsOf(on), eventsOf(completeOn)];
  const others = [flow.starts, flow.completes, flow.cancels, ...cancelOn, refusal?.name];
  const clash =
    [...gates, emits.name].find((event) => others.includes(event)) ??
    [...gates, ...awaited].find((event) => event === emits.name || event === refusal?.name);
  const mistake =
    (since > flow.version &&
      `begins at version ${since}, and the flow is at ${flow.version}. Raise the flow's version.`) ||
    (clash && `gives "${clash}" a second meaning. Give each its own event.`) ||
    (awaited.every((event) => gates.includes(event)) &&
      'waits for all that "complete" does. Make "complete.on" wait for the pivot.');
  if (mistake) throw new QuadrilleError('INVALID_DECLARATION', `The "commit" of "${flow.name}" ${mistake}`);
  return { since, on, emits: emits.name, refusal: refusal?.name };
}
