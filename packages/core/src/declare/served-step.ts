import { QuadrilleError } from '../errors.ts';
import { type Command, recallEventsOf } from './command.ts';
import type { EventType } from './event.ts';
import type { ManyContext, MaybePromise, TransactionContext } from './handler.ts';
import type { AnyStepOptions, StepOptions, StepResult } from './step.ts';

/** The plan asks for it, and Quadrille answers, so it names no events and returns nothing. */
export interface ServedUndo<Deps, Tx, Done, Kept> {
  run(
    this: void,
    context: TransactionContext<Deps, Tx> & StepResult<Done, Kept> & { readonly reason: string },
  ): MaybePromise<unknown>;
  /** The set-based form of `run`. */
  runMany?(
    this: void,
    context: ManyContext<Deps, Tx, StepResult<Done, Kept> & { readonly reason: string }>,
  ): Promise<unknown>;
}

/** A step that does what a plan asks. It takes effect at most once for each ask. */
export interface ServedStepOptions<Deps, Tx, Data, Done, Refusal, Kept, Input = undefined> extends Omit<
  StepOptions<Deps, Tx, NoInfer<Data>, NoInfer<Done>, NoInfer<Refusal>, Kept, never, Input>,
  'on' | 'succeeds' | 'refuses' | 'undo'
> {
  readonly command: Command<Data, Done, Refusal>;
  /** `nothing` says that there is nothing of its own to take back, as for a step that only reads. */
  readonly undo?: ServedUndo<Deps, Tx, NoInfer<Done>, NoInfer<Kept>> | 'nothing';
}

export type AnyServedStepOptions = ServedStepOptions<
  unknown,
  unknown,
  unknown,
  unknown,
  unknown,
  unknown,
  unknown
>;

/** What the engine needs of a served step, besides what every step has. */
export interface Serving {
  readonly command: Command;
  /** The request to undo or to halt, and its answer. */
  readonly recall: { readonly asks: EventType; readonly answers: EventType } | undefined;
  readonly lacksUndo: boolean;
}

/** The same step with its command's events filled in, so that all that runs steps can run it. */
export function asStep(
  name: string,
  { command, undo, ...rest }: AnyServedStepOptions,
): [AnyStepOptions, Serving] {
  const { phase, effect } = rest;
  const own = undo === 'nothing' ? undefined : undo;
  const stray =
    ['on', 'succeeds', 'refuses'].find((key) => key in rest) ??
    ['on', 'emits'].find((key) => own && key in own);
  const mistake =
    (stray && `serves a command, which names its events. Remove "${stray}".`) ||
    (phase && own && 'is never undone, since its "phase" is at or after the pivot. Remove "undo".') ||
    (own &&
      effect &&
      !effect.reverse &&
      'has an "undo" that would leave its call standing. Add "effect.reverse".');
  if (mistake) throw new QuadrilleError('INVALID_DECLARATION', `Step "${name}" ${mistake}`);

  const recall = recallEventsOf(command, phase);
  const runMany = own ? own.runMany : async (): Promise<void> => {};
  const options: AnyStepOptions = {
    ...rest,
    on: command.asks,
    succeeds: command.succeeds,
    refuses: command.refuses,
    undo:
      recall && !phase
        ? {
            on: [recall.asks],
            emits: recall.answers,
            run: async (context) => (await own?.run(context), {}),
            runMany: runMany && (async (context) => (await runMany(context), context.sagas.map(() => ({})))),
          }
        : undefined,
  };
  return [options, { command, recall, lacksUndo: !phase && !undo && !effect?.reverse }];
}
