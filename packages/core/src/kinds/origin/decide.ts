import { hasAllArrived } from '../join.ts';
import type { OriginDeclaration } from './declaration.ts';

export interface OriginState {
  readonly status: 'running' | 'completed' | 'cancelled';
  /** The version stamped on the saga at its start. */
  readonly flowVersion: number;
  /** The parts of the completing join seen so far, sorted. */
  readonly arrived?: readonly string[];
}

export type OriginInput =
  | { readonly kind: 'event'; readonly event: string; readonly flowVersion: number }
  /** The deadline passed, or someone asked. */
  | { readonly kind: 'cancel' };

export type OriginDecision =
  | { readonly action: 'complete' | 'cancel'; readonly state: OriginState; readonly emits: string }
  | { readonly action: 'remember'; readonly state: OriginState }
  /** `leave` is for a saga of a newer version, which a newer instance must end. */
  | { readonly action: 'skip' | 'leave' };

export type OriginRole = 'start' | 'complete' | 'cancel';

export function originRoleOf(origin: OriginDeclaration, event: string): OriginRole | undefined {
  if (event === origin.flow.starts) return 'start';
  if (origin.cancelOn.includes(event)) return 'cancel';
  return origin.completeOn.some((part) => part.event === event) ? 'complete' : undefined;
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
  if (role === 'cancel' || input.kind === 'cancel') return end(origin, 'cancel', state.flowVersion);

  if (state.arrived?.includes(input.event)) return { action: 'skip' };
  const arrived = [...(state.arrived ?? []), input.event].toSorted();
  if (hasAllArrived(origin.completeOn, arrived, state.flowVersion)) {
    return end(origin, 'complete', state.flowVersion);
  }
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
