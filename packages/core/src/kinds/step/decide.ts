import { covers, hasAllArrived } from '../join.ts';
import { recallOf } from '../command.ts';
import { answering } from './served.ts';
import type { StepDeclaration } from './declaration.ts';

export type StepStatus =
  | 'idle'
  | 'waiting'
  | 'calling'
  | 'done'
  | 'refused'
  | 'blocked'
  | 'reversing'
  | 'undone'
  | 'confirmed';

export interface StepState {
  readonly status: StepStatus;
  /** The parts of its join that an idle step has seen, sorted. */
  readonly arrived?: readonly string[];
  /** An undo, a completion or a plan's request to halt that came too early to act on. */
  readonly owed?: 'undo' | 'confirm' | 'halt';
  /** Its success came from its effect, so undoing it starts with a reversal. */
  readonly called?: boolean;
}

export type StepInput =
  | { readonly kind: 'event'; readonly event: string; readonly flowVersion: number }
  /** The answer to a `run` action, or the later verdict on a wait or a call. */
  | { readonly kind: 'outcome'; readonly outcome: 'succeeded' | 'refused' | 'waiting' | 'calling' }
  /** The call is known never to have taken effect. */
  | { readonly kind: 'not-called' }
  | { readonly kind: 'reversed' }
  /** Follows a decision that has `resume` set, in a later transaction. */
  | { readonly kind: 'resume' };

export interface StepDecision {
  readonly action:
    | 'run'
    | 'succeed'
    | 'refuse'
    | 'wait'
    | 'call'
    | 'remember'
    | 'block'
    | 'abandon'
    | 'reverse'
    | 'undo'
    | 'confirm'
    | 'repeat'
    | 'skip'
    | 'dead-letter';
  readonly state: StepState;
  readonly emits?: string;
  /** The step owes an undo or a confirm, and now has the verdict that it was waiting for. */
  readonly resume?: boolean;
}

export const IDLE: StepState = { status: 'idle' };

export type StepRole = 'trigger' | 'undo' | 'confirm' | 'halt';

export function stepRoleOf(step: StepDeclaration, event: string): StepRole | undefined {
  if (event === step.flow.completes) return 'confirm';
  // A plan cancels only after everything is undone.
  if ((event === step.flow.cancels && !step.serves) || step.undo?.on.includes(event)) return 'undo';
  if (step.serves && event === recallOf(step.serves.command, step.phase)?.asks) return 'halt';
  return step.on.some((part) => part.event === event) ? 'trigger' : undefined;
}

/** What a step does next. The runtime, the checker and the simulator all ask this one function. */
export function decideStep(step: StepDeclaration, state: StepState, input: StepInput): StepDecision {
  const concerns = input.kind === 'event' && covers(step, input.flowVersion);
  const role = concerns ? stepRoleOf(step, input.event) : undefined;
  const decision = decide(step, state, input, role);
  return step.serves ? answering(step, state, input, role, decision) : decision;
}

function decide(
  step: StepDeclaration,
  state: StepState,
  input: StepInput,
  role: StepRole | undefined,
): StepDecision {
  switch (input.kind) {
    case 'event': {
      if (role === 'trigger') return onTrigger(step, state, input.event, input.flowVersion);
      if (role === 'undo') return onUndo(step, state);
      if (role === 'halt') return onHalt(state);
      return role === 'confirm' ? onCompletion(state) : skip(state);
    }
    case 'outcome':
      return onOutcome(step, state, input.outcome);
    case 'not-called':
      if (state.status !== 'calling') return skip(state);
      return state.owed === 'undo' || state.owed === 'halt'
        ? { action: 'abandon', state: { status: 'blocked' } }
        : { action: 'call', state };
    case 'reversed':
      return state.status === 'reversing' ? undo(step) : skip(state);
    case 'resume':
      if (state.owed === 'confirm' && state.status === 'refused') return contradiction(state);
      if (state.status !== 'done' || !state.owed) return skip(state);
      return state.owed === 'undo' ? onUndo(step, state) : onCompletion(state);
  }
}

function onTrigger(step: StepDeclaration, state: StepState, event: string, version: number): StepDecision {
  if (state.status !== 'idle' || step.retired || state.arrived?.includes(event)) return skip(state);
  const arrived = [...(state.arrived ?? []), event].toSorted();
  if (hasAllArrived(step.on, arrived, version)) return { action: 'run', state };
  return { action: 'remember', state: { ...state, arrived } };
}

function onOutcome(
  step: StepDeclaration,
  state: StepState,
  outcome: 'succeeded' | 'refused' | 'waiting' | 'calling',
): StepDecision {
  const { status } = state;
  // The verdict is the answer to a request to halt.
  const owed = state.owed === 'halt' ? undefined : state.owed;
  // A call that was given up for lost took effect after all.
  if (status === 'blocked' && outcome === 'succeeded' && step.phase) return contradiction(state);
  if (status === 'blocked' && outcome === 'succeeded' && step.effect?.reverse) {
    return { action: 'succeed', state: { status: 'done', owed: 'undo', called: true }, resume: true };
  }
  if (status !== 'idle' && status !== 'waiting' && status !== 'calling') return skip(state);
  switch (outcome) {
    case 'succeeded': {
      const done: StepState = { status: 'done', owed, called: status === 'calling' || undefined };
      return { action: 'succeed', state: done, emits: step.succeeds, resume: owed !== undefined };
    }
    case 'refused': {
      const resume = owed === 'confirm';
      const refused: StepState = { status: 'refused', owed: resume ? owed : undefined };
      return { action: 'refuse', state: refused, emits: step.refuses, resume };
    }
    case 'waiting':
      return { action: 'wait', state: { status: 'waiting', owed } };
    case 'calling':
      return { action: 'call', state: { status: 'calling', owed } };
  }
}

function onUndo(step: StepDeclaration, state: StepState): StepDecision {
  if (state.owed === 'confirm') return contradiction(state);
  switch (state.status) {
    case 'idle':
      return { action: 'block', state: { status: 'blocked' } };
    case 'waiting':
      return { action: 'abandon', state: { status: 'blocked' } };
    case 'calling':
      return state.owed ? skip(state) : { action: 'remember', state: { ...state, owed: 'undo' } };
    case 'done':
      if (step.phase) return contradiction(state);
      if (!state.called || !step.effect?.reverse) return undo(step);
      return { action: 'reverse', state: { status: 'reversing' } };
    case 'confirmed':
      return contradiction(state);
    default:
      return skip(state);
  }
}

/** Unlike an undo, it stops only a pivot that has not acted. */
function onHalt(state: StepState): StepDecision {
  if (state.status === 'idle') return { action: 'block', state: { status: 'blocked' } };
  if (state.status === 'waiting') return { action: 'abandon', state: { status: 'blocked' } };
  return state.status === 'calling' && !state.owed
    ? { action: 'remember', state: { ...state, owed: 'halt' } }
    : skip(state);
}

function onCompletion(state: StepState): StepDecision {
  if (state.owed === 'undo') return contradiction(state);
  switch (state.status) {
    case 'idle':
    case 'waiting':
    case 'calling':
      return state.owed ? skip(state) : { action: 'remember', state: { ...state, owed: 'confirm' } };
    case 'done':
      return { action: 'confirm', state: { status: 'confirmed' } };
    case 'confirmed':
      return skip(state);
    default:
      return contradiction(state);
  }
}

function undo(step: StepDeclaration): StepDecision {
  return { action: 'undo', state: { status: 'undone' }, emits: step.undo?.emits };
}

function skip(state: StepState): StepDecision {
  return { action: 'skip', state };
}

/** The saga both completed and unwound, which only a wrong flow can cause. */
function contradiction(state: StepState): StepDecision {
  return { action: 'dead-letter', state };
}
