import { hasAllArrived } from '../join.ts';
import type { OriginDeclaration } from './declaration.ts';

export interface OriginState {
  readonly status: 'running' | 'completed' | 'cancelled';
  /** The version stamped on the saga at its start. */
  readonly flowVersion: number;
  /** The parts of the completing and the committing join seen so far, sorted. */
  readonly arrived?: readonly string[];
  /** While it is `given`, nothing cancels the saga. */
  readonly goAhead?: 'given' | 'refused';
  /** An event that cancels came while the go-ahead stood. */
  readonly held?: boolean;
}

export type OriginInput =
  | { readonly kind: 'event'; readonly event: string; readonly flowVersion: number }
  /** The deadline passed, or someone asked. */
  | { readonly kind: 'cancel' };

export type OriginDecision =
  | { readonly action: 'complete' | 'cancel' | 'commit'; readonly state: OriginState; readonly emits: string }
  /** `release` is the pivot's refusal, after which the saga can be cancelled again. */
  | { readonly action: 'remember' | 'release'; readonly state: OriginState }
  /** `leave` is for a saga of a newer version, which a newer instance must end. */
  | { readonly action: 'skip' | 'leave' };

export type OriginRole = 'start' | 'complete' | 'cancel' | 'commit';

export function originRoleOf(origin: OriginDeclaration, event: string): OriginRole | undefined {
  if (event === origin.flow.starts) return 'start';
  if (origin.cancelOn.includes(event)) return 'cancel';
  if (origin.completeOn.some((part) => part.event === event)) return 'complete';
  const { on = [], refusal } = origin.commit ?? {};
  return event === refusal || on.some((part) => part.event === event) ? 'commit' : undefined;
}

/** What an origin does next. `state` is undefined for a saga that it never began. */
export function decideOrigin(
  origin: OriginDeclaration,
  state: OriginState | undefined,
  input: OriginInput,
): OriginDecision {
  const role = input.kind === 'cancel' ? 'cancel' : originRoleOf(origin, input.event);
  if (!role) return { action: 'skip' };
  if (!state) {
    // With no row there is no deadline, so nothing else would ever free what its steps hold.
    return input.kind === 'event' ? end(origin, 'cancel', input.flowVersion) : { action: 'skip' };
  }
  if (state.status !== 'running' || role === 'start') return { action: 'skip' };
  if (state.flowVersion > origin.flow.version) return { action: 'leave' };

  const { flowVersion, goAhead } = state;
  const commit = flowVersion >= (origin.commit?.since ?? Infinity) ? origin.commit : undefined;
  if (input.kind === 'cancel')
    return goAhead === 'given' ? { action: 'skip' } : end(origin, 'cancel', flowVersion);
  if (input.event === commit?.refusal) {
    if (role === 'cancel' || state.held) return end(origin, 'cancel', flowVersion);
    return goAhead === 'refused'
      ? { action: 'skip' }
      : { action: 'release', state: { ...state, goAhead: 'refused' } };
  }
  if (role === 'cancel') {
    if (goAhead !== 'given') return end(origin, 'cancel', flowVersion);
    return state.held ? { action: 'skip' } : { action: 'remember', state: { ...state, held: true } };
  }

  // A restored origin can learn of its go-ahead after all that followed from it.
  const isDue = goAhead === 'given' && hasAllArrived(origin.completeOn, state.arrived ?? [], flowVersion);
  if (state.arrived?.includes(input.event) && !isDue) return { action: 'skip' };
  const arrived = [...(state.arrived ?? []), input.event].toSorted();
  if (commit && !goAhead && hasAllArrived(commit.on, arrived, flowVersion))
    return { action: 'commit', state: { ...state, arrived, goAhead: 'given' }, emits: commit.emits };
  if ((!commit || goAhead === 'given') && hasAllArrived(origin.completeOn, arrived, flowVersion))
    return end(origin, 'complete', flowVersion);
  return { action: 'remember', state: { ...state, arrived } };
}

function end(
  { flow }: OriginDeclaration,
  action: 'complete' | 'cancel',
  flowVersion: number,
): OriginDecision {
  return action === 'complete'
    ? { action, state: { status: 'completed', flowVersion }, emits: flow.completes }
    : { action, state: { status: 'cancelled', flowVersion }, emits: flow.cancels };
}
