import { QuadrilleError } from '../errors.ts';
import type { ReactionDeclaration } from './declaration.ts';
import type { CallContext, EffectTiming } from './effect.ts';
import type { DataOf, EventType } from './event.ts';
import {
  type HandlerOptions,
  type ManyContext,
  type MaybePromise,
  namesOf,
  type Rollout,
  type TransactionContext,
} from './handler.ts';
import { isOutsideEvent, type OutsideEvent } from './outside-event.ts';

/** The event that a reaction is handling. */
export interface Received<Data> {
  readonly data: Data;
  readonly event: {
    readonly id: string;
    readonly type: string;
    readonly time: Date;
    /** Why the saga is unwinding, if it is. */
    readonly reason: string | undefined;
  };
}

export interface ReactionInput<On extends EventType | OutsideEvent> extends Received<DataOf<On>> {
  /** Emits an event with the same key, when the transaction commits. */
  readonly publish: <Data>(event: EventType<Data>, data: NoInfer<Data>) => void;
}

export interface ReactionEffect<Deps, Data> extends EffectTiming {
  /** Tells the outside world. A throw or a timeout means that the outcome is unknown. */
  call(this: void, context: CallContext<Deps> & Received<Data>): Promise<unknown>;
  /** Whether a call took effect. Without it, an unknown outcome waits for a person. */
  lookup?(this: void, context: CallContext<Deps> & Received<Data>): Promise<boolean>;
}

export interface ReactionOptions<Deps, Tx, On extends EventType | OutsideEvent>
  extends HandlerOptions, Rollout {
  /** One event, or any of several. */
  readonly on: On | readonly On[];
  /** Default `per-event`, by event id. `per-saga` also holds against an event sent again under a new id. */
  readonly once?: 'per-event' | 'per-saga';
  /** The events that `run` may publish. */
  readonly emits?: readonly EventType[];
  run?(this: void, context: TransactionContext<Deps, Tx> & ReactionInput<On>): MaybePromise<unknown>;
  /** The set-based form of `run`. */
  runMany?(this: void, context: ManyContext<Deps, Tx, ReactionInput<On>>): Promise<unknown>;
  /** Runs after `run` has committed. */
  readonly effect?: ReactionEffect<Deps, DataOf<On>>;
}

export type AnyReactionOptions = ReactionOptions<unknown, unknown, EventType | OutsideEvent>;

export function describeReaction(name: string, options: AnyReactionOptions): ReactionDeclaration {
  const on = [options.on].flat().map((event) => event.name);
  if (on.length === 0 || (!options.run && !options.effect)) {
    throw new QuadrilleError(
      'INVALID_DECLARATION',
      `Reaction "${name}" does nothing. Give it an event in "on", and "run" or an "effect".`,
    );
  }
  if (options.runMany && !options.run) {
    const message = `Reaction "${name}" has "runMany" alone. Add "run", for an event that comes alone.`;
    throw new QuadrilleError('INVALID_DECLARATION', message);
  }
  // An instance that has the reaction, but not yet its outside event, would run it with no data.
  if (new Set([options.on].flat().map(isOutsideEvent)).size > 1) {
    throw new QuadrilleError(
      'INVALID_DECLARATION',
      `Reaction "${name}" takes both outside events and others. Give the outside events a reaction of their own.`,
    );
  }
  return {
    kind: 'reaction',
    ...namesOf(name, options),
    on: [...new Set(on)],
    once: options.once ?? 'per-event',
    emits: (options.emits ?? []).map((event) => event.name),
    from: options.from,
    retired: options.retired,
  };
}
