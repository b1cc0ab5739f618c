import type { OriginDecision, StepDecision } from '@quadrille/core/internal';

export interface HandlerName {
  readonly participant: string;
  readonly handler: string;
}

export type Outcome = 'succeeded' | 'refused' | 'waiting' | 'calling';

export type Happening =
  /** `outcome` is what the step's `run` returns, when this delivery makes it run. */
  | { readonly kind: 'deliver'; readonly event: string; readonly outcome?: Outcome }
  /** A wait is resolved or times out, or a call is answered. */
  | { readonly kind: 'verdict'; readonly outcome: 'succeeded' | 'refused' }
  /** A call is found never to have landed; a reversal returns; a step pays the undo or confirm it owes. */
  | { readonly kind: 'not-called' | 'reversed' | 'resume' }
  /** The deadline passes, or someone cancels: the origin treats both alike. */
  | { readonly kind: 'deadline' };

/** One transaction of one participant. */
export type Move =
  | (HandlerName &
      Happening & {
        readonly action: StepDecision['action'] | OriginDecision['action'];
        readonly emits?: string;
      })
  /** By a reaction that was given `event`, or with no handler, by the participant's own code. */
  | {
      readonly kind: 'publish';
      readonly participant: string;
      readonly handler?: string;
      readonly event?: string;
      readonly emits: string;
    };

/** One saga, from just after its origin began it and emitted the flow's `starts`. */
export interface Trace {
  readonly flowVersion: number;
  /** Handlers with `from: 'now'` that first started after the saga began. */
  readonly absent: readonly HandlerName[];
  /** The saga reached the retired handlers before they were retired. */
  readonly beforeRetirement: boolean;
  readonly moves: readonly Move[];
  /** False if the search for a shorter sequence ran out of states. */
  readonly shortest: boolean;
}

/** What exploring can find wrong with one step. */
export type StepRule =
  | 'completed-but-undone'
  | 'completed-but-blocked'
  | 'completed-but-refused'
  | 'cancelled-but-confirmed'
  | 'never-undone'
  | 'no-undo-before-refusal'
  | 'no-undo'
  | 'refusal-ends-by-deadline'
  | 'never-runs';

export type Rule =
  | StepRule
  | 'never-completes'
  | 'stalls'
  | 'runtime-defect'
  | 'too-large'
  | 'never-emitted'
  | 'cycle'
  | 'shared-event'
  | 'forged-event'
  | 'no-origin'
  | 'two-origins'
  | 'flow-mismatch'
  | 'handler-removed'
  | 'handler-added'
  | 'flow-changed'
  | 'trigger-changed'
  | 'unwinding-changed';

export interface Finding {
  readonly severity: 'error' | 'warning';
  readonly rule: Rule;
  readonly flow?: string;
  /** The handler at fault, as `participant/handler`, or the event. */
  readonly subject: string;
  readonly message: string;
  readonly remedy: string;
  /** The guarantee that the trace breaks. Without one, it ends in a saga that only its deadline ends. */
  readonly breaks?: 'G3' | 'G4';
  readonly trace?: Trace;
}

export interface FlowSummary {
  readonly name: string;
  readonly steps: number;
  /** The versions explored. Each stands for the lower ones that no `since` tells from it. */
  readonly versions: readonly number[];
  readonly states: number;
  /** Explored to the end, with no error. */
  readonly proved: boolean;
}

export interface Report {
  readonly ok: boolean;
  readonly flows: readonly FlowSummary[];
  readonly findings: readonly Finding[];
}
