import type { HandlerModel } from '@quadrille/core/internal/flows';

export type Behaviour = ReturnType<HandlerModel['behaviour']>;

export interface HandlerName {
  readonly participant: string;
  readonly handler: string;
}

type HandlerMove = ReturnType<Behaviour['transitions']>[number]['move'];

/** One transaction of one participant. It has no `handler` when the participant's own code publishes. */
export type Move = HandlerMove & { readonly participant: string; readonly handler?: string };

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
  | 'cancelled-after-pivot'
  | 'commit-too-early'
  | 'never-undone'
  | 'no-undo-before-refusal'
  | 'no-undo'
  | 'refusal-ends-by-deadline'
  | 'never-runs';

export type Rule =
  | StepRule
  | 'never-completes'
  | 'stalls'
  | 'never-ends'
  | 'runtime-defect'
  | 'too-large'
  | 'unreadable'
  | 'never-emitted'
  | 'cycle'
  | 'shared-event'
  | 'forged-event'
  | 'no-origin'
  | 'two-origins'
  | 'flow-mismatch'
  | 'not-served'
  | 'served-twice'
  | 'command-mismatch'
  | 'wrong-phase'
  | 'refuses-after-pivot'
  | 'no-lookup'
  | 'no-commit'
  | 'may-skip'
  | 'never-reminds'
  | 'answer-expires'
  | 'unplanned-step'
  | 'plan-changed'
  | 'commit-changed'
  | 'handler-removed'
  | 'handler-added'
  | 'flow-changed'
  | 'trigger-changed'
  | 'unwinding-changed'
  | 'schema-changed';

export interface Finding {
  readonly severity: 'error' | 'warning';
  readonly rule: Rule;
  readonly flow?: string;
  /** The handler at fault, as `participant/handler`, or the event. */
  readonly subject: string;
  readonly message: string;
  readonly remedy: string;
  /** The guarantee that the trace breaks. Without one, it ends in a saga that only its deadline ends. */
  readonly breaks?: 'G3' | 'G4' | 'G8' | 'G9';
  readonly trace?: Trace;
}

export interface FlowSummary {
  readonly name: string;
  readonly steps: number;
  /** The versions explored. Each stands for the lower ones that no `since` tells from it. */
  readonly versions: readonly number[];
  readonly states: number;
  /** Set for a flow that has a plan, which G8 is about. */
  readonly hasPlan?: true;
  /** Set for a flow that has a point of no return, which G9 is about. */
  readonly hasPivot?: true;
  /** Explored to the end, with no error. */
  readonly proved: boolean;
}

export interface Report {
  readonly ok: boolean;
  readonly flows: readonly FlowSummary[];
  readonly findings: readonly Finding[];
}
