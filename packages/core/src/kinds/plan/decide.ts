import type { PlanNode } from './declaration.ts';
import { type Answer, type Ask, nodesOf } from './places.ts';
import type { PlanState, World } from './state.ts';
import { type ChangedFrame, type Scope, type Send, Walk } from './walk.ts';

export type PlanInput =
  /** The saga has started, or a move that failed is tried again. */
  | { readonly kind: 'go' }
  | { readonly kind: 'answer'; readonly ask: Ask; readonly answer: Answer }
  /** Its timer has rung for an ask that was answered in time, or an ending that failed is tried again. */
  | { readonly kind: 'wake' }
  /** The deadline or a timeout has passed, or someone asked. */
  | { readonly kind: 'cancel' }
  /** A restored origin has found this on the topics, from before the restore. */
  | { readonly kind: 'published'; readonly send: Send }
  /** It has found all of those. Whatever is unanswered is asked again. */
  | { readonly kind: 'restored' };

export interface PlanDecision {
  readonly state: PlanState;
  readonly branches: readonly ChangedFrame[];
  readonly sends: readonly Send[];
  readonly ends?: 'complete' | 'cancel';
  /** Why the input cannot happen in a sound system. Nothing has changed then. */
  readonly contradiction?: string;
}

type Phase = PlanState['phase'];

/**
 * What a plan does next. The runtime, the checker and the simulation all ask this one function.
 * With `stalled`, it takes the input in and does only what needs none of users' functions.
 */
export function decidePlan(
  plan: readonly PlanNode[],
  state: PlanState,
  input: PlanInput,
  world: World,
  stalled = false,
): PlanDecision {
  const walk = new Walk(plan, state.top, world);
  const contradiction = input.kind === 'answer' ? contradictionIn(walk, state.phase, input) : undefined;
  if (contradiction) return { state, branches: [], sends: [], contradiction };

  const phase = takeIn(plan, walk, state.phase, input);
  const goesForward = phase === 'forward' || phase === 'committed';
  const waits =
    input.kind === 'published' ||
    (goesForward && (stalled || input.kind === 'wake' || input.kind === 'cancel'));
  const ends = waits ? undefined : move(plan, walk, phase, input.kind === 'answer' ? input.ask : undefined);
  return { state: { phase, top: walk.top.frame }, branches: walk.changed, sends: walk.sends, ends };
}

function contradictionIn(
  walk: Walk,
  phase: Phase,
  { ask, answer }: { ask: Ask; answer: Answer },
): string | undefined {
  const status = walk.statusOf(ask);
  if (status === undefined) return 'was never asked';
  if (answer === 'succeeded') {
    return ask.place.phase === 'pivot' && phase === 'unwinding'
      ? 'succeeded after it had said that it never would'
      : undefined;
  }
  return phase === 'committed' ? `was ${answer} after the pivot had taken effect` : undefined;
}

function takeIn(plan: readonly PlanNode[], walk: Walk, phase: Phase, input: PlanInput): Phase {
  switch (input.kind) {
    case 'answer':
      return onAnswer(walk, phase, input.ask, input.answer);
    case 'cancel':
      return phaseAfterCancel(plan, { phase, top: walk.top.frame });
    case 'published':
      return onPublished(walk, phase, input.send);
    case 'restored':
      forgetRequests(plan, walk);
      return phase;
    case 'go':
    case 'wake':
      return phase;
  }
}

function onAnswer(walk: Walk, phase: Phase, ask: Ask, answer: Answer): Phase {
  const { name, phase: place } = ask.place;
  const status = walk.statusOf(ask);
  if (answer !== 'succeeded') {
    walk.mark(walk.scopeOf(ask), name, 'recalled');
    return phase === 'halting' && place !== 'pivot' ? phase : 'unwinding';
  }
  // Topics have no order among themselves, so a success can come after its undo was asked for, or answered.
  if (status === 'asked' || status === 'sent' || (status === 'recalling' && place === 'pivot'))
    walk.mark(walk.scopeOf(ask), name, 'done');
  return place === 'pivot' ? 'committed' : phase;
}

/** Once the pivot has been asked, only the pivot can say whether it is too late. */
export function phaseAfterCancel(plan: readonly PlanNode[], { phase, top }: PlanState): Phase {
  if (phase !== 'forward') return phase;
  const pivot = plan.find((node) => node.type === 'pivot');
  return pivot?.type === 'pivot' && top.asks?.[pivot.name] ? 'halting' : 'unwinding';
}

function onPublished(walk: Walk, phase: Phase, send: Send): Phase {
  const { name, phase: place } = send.place;
  if (walk.statusOf(send) === undefined) walk.mark(walk.scopeOf(send), name, 'sent');
  if (place === 'after-pivot') return 'committed';
  if (send.request === 'ask') return phase;
  if (place === 'pivot') return phase === 'forward' ? 'halting' : phase;
  return 'unwinding';
}

/** Their answers may have been read, and lost with the database. A step that is asked again answers again. */
function forgetRequests(plan: readonly PlanNode[], walk: Walk): void {
  const forget = (scope: Scope): void => {
    scope.frame = { ...scope.frame, counted: undefined };
    for (const [name, status] of Object.entries(scope.frame.asks ?? {}))
      if (status === 'asked' || status === 'recalling') walk.mark(scope, name, 'sent');
  };
  forget(walk.top);
  for (const [node] of nodesOf(plan)) {
    if (node.type !== 'each' || walk.stateOf(node).known === 0) continue;
    for (let branch = 0; branch < walk.stateOf(node).known; branch++) forget(walk.branch(node, branch));
    walk.update(node, { started: 0, finished: 0, unwound: undefined });
  }
}

function move(
  plan: readonly PlanNode[],
  walk: Walk,
  phase: Phase,
  answered: Ask | undefined,
): PlanDecision['ends'] {
  const { top } = walk;
  const [each, branch = 0] = [answered?.place.each, answered?.branch];
  if (phase === 'unwinding') {
    if (each && walk.stateOf(each).unwound !== undefined) walk.backBranch(each, branch);
    return walk.back(plan, top) ? 'cancel' : undefined;
  }
  if (phase === 'halting') {
    for (const node of plan)
      if (node.type === 'pivot' && top.frame.asks?.[node.name] !== 'recalling')
        walk.send(top, node.name, 'recall');
    return undefined;
  }
  if (each && branch < walk.stateOf(each).started) walk.forwardBranch(each, branch);
  return walk.forward(plan, top) ? 'complete' : undefined;
}
