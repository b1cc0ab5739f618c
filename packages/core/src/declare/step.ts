import { QuadrilleError } from '../errors.ts';
import { phaseShape } from '../kinds/command.ts';
import type { StepDeclaration } from './declaration.ts';
import type { Duration } from './duration.ts';
import type { CallContext, EffectTiming } from './effect.ts';
import type { EventType } from './event.ts';
import { describeFlow, type Flow, requirePositiveInteger } from './flow.ts';
import {
  type HandlerOptions,
  type ManyContext,
  type MaybePromise,
  namesOf,
  type Rollout,
  type TransactionContext,
} from './handler.ts';
import { describeTrigger, type Trigger } from './join.ts';
import type { Outcome, Outcomes, Verdict, Verdicts } from './outcome.ts';
import type { Serving } from './served-step.ts';
import { describeWait, type EarlyAnswers, type Reminders } from './wait.ts';

/** What a step that succeeded left behind. */
export interface StepResult<Done, Kept> {
  /** The data of the step's success event. */
  readonly done: Done;
  /** What `succeed` was told to keep, after a trip through JSON. */
  readonly kept: Kept;
}

export interface StepUndo<Deps, Tx, Done, Kept, Undone> {
  /** Events that undo the step, besides the flow's `cancels`. */
  readonly on?: readonly EventType[];
  readonly emits: EventType<Undone>;
  /** Returns the data of `emits`. For a step that called out, it runs after `effect.reverse`. */
  run(
    this: void,
    context: TransactionContext<Deps, Tx> & StepResult<Done, Kept> & { readonly reason: string },
  ): MaybePromise<NoInfer<Undone>>;
  /** The set-based form of `run`, with one result for each saga. */
  runMany?(
    this: void,
    context: ManyContext<Deps, Tx, StepResult<Done, Kept> & { readonly reason: string }>,
  ): Promise<readonly NoInfer<Undone>[]>;
}

interface Handed<Input> {
  /** What `run` gave to `call()`. It is stored, so it is the same every time. */
  readonly input: Input;
}

export interface StepEffect<Deps, Tx, Data, Done, Refusal, Kept, Input = undefined> extends EffectTiming {
  /** Asks the outside world. A throw or a timeout means that the outcome is unknown. */
  call(
    this: void,
    context: CallContext<Deps> & Handed<Input> & Verdicts<Done, Refusal> & { readonly data: Data },
  ): Promise<Verdict<Done, Refusal, Kept>>;
  /** Finds what became of a call, or returns undefined. Without it, an unknown outcome waits for a person. */
  lookup?(
    this: void,
    context: CallContext<Deps> & Handed<Input> & Verdicts<Done, Refusal> & { readonly data: Data },
  ): Promise<Verdict<Done, Refusal, NoInfer<Kept>> | undefined>;
  /** Takes a successful call back. It is repeated until it returns. */
  reverse?(
    this: void,
    context: CallContext<Deps> & Handed<Input> & StepResult<Done, NoInfer<Kept>>,
  ): Promise<unknown>;
  /** Writes a successful call into your own tables, in the transaction that emits `succeeds`. */
  record?(
    this: void,
    context: TransactionContext<Deps, Tx> & Handed<Input> & StepResult<Done, NoInfer<Kept>>,
  ): MaybePromise<unknown>;
}

export interface StepOptions<Deps, Tx, Data, Done, Refusal, Kept, Undone, Input = undefined>
  extends HandlerOptions, Rollout {
  readonly on: Trigger<Data>;
  readonly succeeds: EventType<Done>;
  readonly refuses?: EventType<Refusal>;
  /** For a step that the ending waits for: take part only in sagas of this flow version or later. */
  readonly since?: number;
  /** For a step that is replaced or removed: take no part in sagas of this flow version or later. */
  readonly until?: number;
  /**
   * For the step that is its flow's point of no return, and for those that follow it. None is ever
   * undone, and their dead letters cannot be discarded. Those after the pivot never refuse or give up.
   */
  readonly phase?: 'pivot' | 'after-pivot';
  /** A refusal rolls its writes back; a throw is retried. With an `effect`, the default is `call()`. */
  run?(
    this: void,
    context: TransactionContext<Deps, Tx> & Outcomes<Done, Refusal> & { readonly data: Data },
  ): MaybePromise<Outcome<NoInfer<Done>, NoInfer<Refusal>, Kept, Input>>;
  /**
   * The set-based form of `run`, used when sagas share a transaction. It must give the outcomes and
   * writes that `run` would, in order, and write nothing for a saga that it refuses.
   */
  runMany?(
    this: void,
    context: ManyContext<Deps, Tx, { readonly data: Data }> & Outcomes<Done, Refusal>,
  ): Promise<readonly Outcome<NoInfer<Done>, NoInfer<Refusal>, NoInfer<Kept>, NoInfer<Input>>[]>;
  readonly effect?: StepEffect<
    Deps,
    Tx,
    NoInfer<Data>,
    NoInfer<Done>,
    NoInfer<Refusal>,
    Kept,
    NoInfer<Input>
  >;
  /** Ends a `wait()` that nobody resolves. */
  readonly timeout?: {
    readonly after: Duration;
    run(
      this: void,
      context: TransactionContext<Deps, Tx> & Verdicts<Done, Refusal> & { readonly data: Data },
    ): MaybePromise<Verdict<NoInfer<Done>, NoInfer<Refusal>, NoInfer<Kept>>>;
  };
  readonly remind?: Reminders<Deps, Tx, NoInfer<Data>>;
  /** Lets `answer` keep a verdict that comes before the step waits. */
  readonly early?: EarlyAnswers<Deps, Tx, NoInfer<Done>, NoInfer<Refusal>, NoInfer<Kept>>;
  /** Writes a wait's success into your own tables, whoever gave it, in the transaction that emits `succeeds`. */
  record?(
    this: void,
    context: TransactionContext<Deps, Tx> & StepResult<Done, NoInfer<Kept>> & { readonly data: Data },
  ): MaybePromise<unknown>;
  /** Takes back what `run` wrote before `wait()` or `call()`, when the step ends without succeeding. */
  abandon?(
    this: void,
    context: TransactionContext<Deps, Tx> & { readonly data: Data },
  ): MaybePromise<unknown>;
  readonly undo?: StepUndo<Deps, Tx, NoInfer<Done>, NoInfer<Kept>, Undone>;
  /** Runs once when the saga completes. */
  confirm?(this: void, context: TransactionContext<Deps, Tx> & StepResult<Done, Kept>): MaybePromise<unknown>;
  /** The set-based form of `confirm`. */
  confirmMany?(this: void, context: ManyContext<Deps, Tx, StepResult<Done, Kept>>): Promise<unknown>;
}

/** A declared step, to pass to `resolve`, `answer` and to test helpers. */
export interface Step<Data = unknown, Done = unknown, Refusal = unknown, Kept = unknown> {
  readonly kind: 'step';
  readonly participant: string;
  /** The name that it is stored under. */
  readonly name: string;
  /** Carries the step's types for the type checker. Never set. */
  readonly types?: { data: Data; done: Done; refusal: Refusal; kept: Kept };
}

export type AnyStepOptions = StepOptions<
  unknown,
  unknown,
  unknown,
  unknown,
  unknown,
  unknown,
  unknown,
  unknown
>;

export function describeStep(
  flow: Flow,
  name: string,
  options: AnyStepOptions,
  serving?: Serving,
): StepDeclaration {
  const { undo, effect } = options;
  const declaration: StepDeclaration = {
    kind: 'step',
    ...namesOf(name, options),
    flow: describeFlow(flow),
    on: describeTrigger(options.on),
    succeeds: options.succeeds.name,
    refuses: options.refuses?.name,
    undo: undo && { on: (undo.on ?? []).map((event) => event.name), emits: undo.emits.name },
    effect: effect && { lookup: effect.lookup !== undefined, reverse: effect.reverse !== undefined },
    phase: options.phase,
    serves: serving && { command: serving.command.name, lacksUndo: serving.lacksUndo || undefined },
    ...describeWait(name, options),
    from: options.from,
    since: options.since,
    until: options.until,
    retired: options.retired,
  };
  if (options.since !== undefined) requirePositiveInteger(`"since" of step "${name}"`, options.since);
  if (options.until !== undefined) requirePositiveInteger(`"until" of step "${name}"`, options.until);
  const mistake = mistakeIn(declaration, options);
  if (mistake) throw new QuadrilleError('INVALID_DECLARATION', `Step "${name}" ${mistake}`);
  return declaration;
}

function mistakeIn(step: StepDeclaration, options: AnyStepOptions): string | undefined {
  const undoneBy = [...(step.undo?.on ?? []), step.flow.cancels];
  const ambiguous = step.on.find(({ event }) => undoneBy.includes(event) || event === step.flow.completes);
  if (ambiguous) return `is both triggered and ended by "${ambiguous.event}". Use a reaction for that event.`;
  if (undoneBy.includes(step.flow.completes)) return 'is undone by its flow completing. Remove that event.';
  if (step.succeeds === step.refuses) return 'succeeds and refuses with one event. Give each its own.';
  if (!options.run && !options.effect) return 'does nothing. Give it "run" or an "effect".';
  if (options.runMany && !options.run) return 'has "runMany" alone. Add "run", for a saga that comes alone.';
  if (options.confirmMany && !options.confirm) return 'has "confirmMany" alone. Add "confirm".';
  if (step.phase && !phaseShape.safeParse(step.phase).success)
    return 'has an unknown "phase". Write "pivot" or "after-pivot".';
  if (step.phase && (step.undo || step.effect?.reverse))
    return 'is never undone, since its "phase" is at or after the pivot. Remove "undo" and "effect.reverse".';
  if (step.phase && step.effect && !step.effect.lookup)
    return 'has an "effect" with no "lookup", and no deadline would free a saga whose call got no answer. Add one.';
  if (step.phase === 'after-pivot' && step.refuses)
    return 'can refuse after the pivot, where nothing can be undone. Move it before the pivot, or remove its refusal.';
  if (step.effect?.reverse && !step.undo)
    return 'has "effect.reverse" but no "undo". Add one, to name its event.';
  if (step.effect && !step.effect.reverse && step.undo && !step.serves) {
    return 'has an "undo" that would leave its call standing. Add "effect.reverse".';
  }
  if (step.until !== undefined && step.until <= (step.since ?? 1))
    return `takes part in no version. Its "until" is the first version without it, so make that ${(step.since ?? 1) + 1} or more.`;
  if (step.from && step.since) return 'has both "from" and "since". Keep "since" if the ending waits for it.';
  return undefined;
}
