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

/** One transaction of one handler. */
export type Move =
  | (Happening & { readonly action: string; readonly emits?: string })
  /** Users' code chooses to publish an event, on being given `event` if there is one. */
  | { readonly kind: 'publish'; readonly event?: string; readonly emits: string };

/** What a handler has done for a saga so far. A fact, once true, stays true. */
export type Fact =
  | 'ran'
  | 'refused'
  | 'blocked'
  | 'undone'
  | 'confirmed'
  | 'committed'
  | 'released'
  | 'completed'
  | 'cancelled';

/** A handler's state in one saga. A kind adds what it stores. Equal states must have equal JSON. */
export interface Local {
  readonly facts: readonly Fact[];
  readonly emitted: readonly string[];
}

export interface Transition<State = Local> {
  readonly move: Move;
  readonly to: State;
  /** It may never happen, so a saga can come to rest without it. */
  readonly optional?: boolean;
  /** The promise of the runtime's that it breaks. */
  readonly defect?: string;
}

/** All that one handler can do for one saga, whatever the others do. */
export interface Behaviour<State extends Local = Local> {
  readonly initial: State;
  /** Leaves out what changes nothing. */
  transitions(state: State): Transition<State>[];
}

/** When a saga began. */
export interface SagaSetting {
  readonly flowVersion: number;
  /** The saga reached the retired handlers before they were retired. */
  readonly beforeRetirement: boolean;
}

/** Adds to a sorted set, so that equal states have equal JSON. */
export function including<Item extends string>(items: readonly Item[], item?: Item): readonly Item[] {
  return item === undefined || items.includes(item) ? items : [...items, item].toSorted();
}
