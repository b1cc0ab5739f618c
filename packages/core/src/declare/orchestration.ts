import { QuadrilleError } from '../errors.ts';
import type { PlanDeclaration } from '../kinds/plan/declaration.ts';
import { placesOf } from '../kinds/plan/places.ts';
import { recallEventsOf } from './command.ts';
import { type Duration, milliseconds } from './duration.ts';
import type { EventType } from './event.ts';
import { describeFlow, type Flow } from './flow.ts';
import type { HandlerOptions, ManyContext, MaybePromise, TransactionContext } from './handler.ts';
import { describeTrigger, partsOf, type Trigger } from './join.ts';
import type { Cancellation } from './origin.ts';
import { partsOfPlan, type PlanParts } from './plan.ts';

/** What `cancel` says of a plan's saga that has not ended. */
export type PlanProgress = 'unwinding' | 'asked-the-pivot' | 'too-late';

export interface PlanCancellation {
  /** `event` is a refusal, and `timeout` is that of an ask. */
  readonly cause: Cancellation['cause'] | 'timeout';
  readonly reason: string;
}

/** A version of a flow from before it had a plan, as its origin declared it then. */
export interface Choreographed {
  readonly completeOn: Trigger;
  readonly cancelOn: readonly EventType[];
}

/** Any plan, by what its functions see at its end. */
export interface Planned<Seen> {
  readonly pivot: unknown;
  readonly types?: { seen: Seen };
}

export type EarlierVersions = Readonly<Record<number, Planned<unknown> | Choreographed>>;

type SeenIn<Version> = Version extends Planned<infer Seen> ? Seen : undefined;

export interface Answered<Seen, Earlier> {
  readonly answers: NoInfer<Seen | SeenIn<Earlier[keyof Earlier]>>;
}

export interface OrchestrationOptions<
  Deps,
  Tx,
  Seen,
  Earlier extends EarlierVersions,
  Completed,
  Cancelled,
> extends HandlerOptions {
  readonly plan: Planned<Seen>;
  /** By version, the plans that unfinished sagas may have begun with. */
  readonly earlier?: Earlier;
  /** Counted from `begin`, on this database's clock. It stops once the pivot has taken effect. */
  readonly deadline: Duration;
  readonly complete: {
    /** Returns the data of the flow's `completes` event. `answers` has all that the plan's functions see. */
    run(
      this: void,
      context: TransactionContext<Deps, Tx> & Answered<Seen, Earlier>,
    ): MaybePromise<NoInfer<Completed>>;
    /** The set-based form of `run`, with one result for each saga. */
    runMany?(
      this: void,
      context: ManyContext<Deps, Tx, Answered<Seen, Earlier>>,
    ): Promise<readonly NoInfer<Completed>[]>;
  };
  readonly cancel: {
    /** Runs once everything is undone. Returns the data of the flow's `cancels` event. */
    run(
      this: void,
      context: TransactionContext<Deps, Tx> & PlanCancellation,
    ): MaybePromise<NoInfer<Cancelled>>;
    /** The set-based form of `run`, with one result for each saga. */
    runMany?(
      this: void,
      context: ManyContext<Deps, Tx, PlanCancellation>,
    ): Promise<readonly NoInfer<Cancelled>[]>;
  };
}

export type AnyOrchestrationOptions = OrchestrationOptions<
  unknown,
  unknown,
  unknown,
  EarlierVersions,
  unknown,
  unknown
>;

export interface Orchestration {
  readonly declaration: PlanDeclaration;
  /** By flow version. */
  readonly plans: ReadonlyMap<number, PlanParts>;
  readonly events: readonly (EventType | undefined)[];
}

export function describeOrchestration(flow: Flow, options: AnyOrchestrationOptions): Orchestration {
  const plans = new Map([[flow.version, partsOfPlan(options.plan)]]);
  const choreographed: PlanDeclaration['choreographed'] = [];
  const events: (EventType | undefined)[] = [flow.starts, flow.completes, flow.cancels];
  for (const [key, earlier] of Object.entries(options.earlier ?? {})) {
    const version = Number(key);
    if (!Number.isInteger(version) || version < 1 || version >= flow.version) {
      const message = `"earlier" of "${flow.name}" has the version ${key}, and the flow is at ${flow.version}. Raise the flow's version when its plan changes.`;
      throw new QuadrilleError('INVALID_DECLARATION', message);
    }
    if ('completeOn' in earlier) {
      const { completeOn, cancelOn } = earlier;
      choreographed.push({
        version,
        completeOn: describeTrigger(completeOn),
        cancelOn: cancelOn.map(({ name }) => name),
      });
      events.push(...partsOf(completeOn), ...cancelOn);
    } else plans.set(version, partsOfPlan(earlier));
  }
  for (const { steps, commands } of plans.values()) {
    for (const [name, command] of commands) {
      const recall = recallEventsOf(command, placesOf(steps).get(name)?.phase);
      events.push(command.asks, command.succeeds, command.refuses, recall?.asks, recall?.answers);
    }
  }
  const own = [flow.starts.name, flow.completes.name, flow.cancels.name];
  const shared = events.slice(own.length).find((event) => event && own.includes(event.name));
  if (shared) {
    const message = `The plan of "${flow.name}" uses "${shared.name}" in a command, and that event starts or ends its sagas. Give the command its own.`;
    throw new QuadrilleError('INVALID_DECLARATION', message);
  }
  const declaration: PlanDeclaration = {
    kind: 'plan',
    name: flow.name,
    flow: describeFlow(flow),
    deadlineMs: milliseconds(options.deadline, `The deadline of flow "${flow.name}"`),
    plans: [...plans].map(([version, { steps }]) => ({ version, steps })),
    choreographed,
  };
  return { declaration, plans, events };
}
