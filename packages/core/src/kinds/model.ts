import type { Behaviour, SagaSetting } from './behaviour.ts';
import type { CommandDeclaration, Phase, Recall } from './command.ts';
import type { PlanBehaviour } from './plan/behaviour.ts';
import type { FlowDeclaration } from './flow.ts';
import type { AwaitedEvents } from './join.ts';
import type { Debt, Outlook, Progress } from './progress.ts';

/** What an event can ask of a handler, as logs, metrics and the journal name it. */
export type EventWork =
  | 'start'
  | 'run'
  | 'undo'
  | 'confirm'
  | 'complete'
  | 'cancel'
  | 'react'
  | 'advance'
  | 'commit'
  | 'halt';

export type EventRole = 'start' | 'success' | 'refusal' | 'undo' | 'complete' | 'cancel' | 'other';

/** An event that a handler can emit. */
export interface Output {
  readonly event: string;
  readonly role: EventRole;
  /** Events that must all have come before it. */
  readonly needs: readonly string[];
  /** Takes the place of `needs`, where what came before depends on the ask. */
  follows?(this: void, event: Occurrence): readonly Precedent[] | undefined;
}

/** What an event's headers say of its place in a saga. */
export interface Occurrence {
  readonly type: string;
  readonly ask?: string;
  readonly flowVersion?: number;
}

/** An event of one ask, such as `held/3`; of all its branches, such as `held`; or of any. */
export interface Precedent {
  readonly event: string;
  readonly ask?: string;
}

/** One ask of a plan, with the names of the `each` and the `when` that it is in. */
export interface PlannedAsk {
  readonly name: string;
  readonly command: CommandDeclaration;
  readonly recall?: Recall;
  readonly each?: string;
  readonly when?: string;
  readonly phase?: Phase;
  readonly timeoutMs?: number;
  /** Every ask that is answered, or skipped, before it is sent. */
  readonly after: readonly string[];
}

/** One piece of a handler's work, which diagrams draw as a box. */
export interface Stage {
  readonly work: EventWork;
  /** Lines of text. */
  readonly caption: readonly string[];
  readonly hears: readonly string[];
  readonly emits: readonly string[];
}

/**
 * The interface that every kind of handler implements: all that the engine and the tools may know
 * of a handler. It is a pure function of the declaration, so it needs no database, clock or user's code.
 */
export interface HandlerModel {
  /** What its rows, tasks, notes and idempotency keys go by. */
  readonly name: string;
  /** What people know it by, which differs once it has been renamed. Default: `name`. */
  readonly knownAs?: string;

  // Where it stands.

  /** Missing for a handler that stands outside every flow, and whose work no saga waits for. */
  readonly flow?: FlowDeclaration;
  /** Set for the handler that begins and ends its flow's sagas, which makes it the flow's origin. */
  readonly deadlineMs?: number;
  /** How long it lets a wait last. */
  readonly timeoutMs?: number;
  /** When it reminds, counted from the start of a wait. */
  readonly remindAfterMs?: readonly number[];
  /** How long it keeps a verdict that comes before it waits. */
  readonly keepAnswersMs?: number;
  /** What makes a second event a duplicate: the same id, or the same saga. */
  readonly once: 'per-event' | 'per-saga';
  /** Whether an event waits behind one of its saga and topic that has failed. */
  readonly keepsOrder: boolean;
  /** The command that it serves. It then acts once for each ask, and not once for each saga. */
  readonly serves?: string;
  /** Where it stands against its flow's point of no return, if not before it. */
  readonly phase?: Phase;
  /** A choreographed flow's point of no return, for sagas of version `since` and later. `emits` is the go-ahead. */
  readonly commit?: {
    readonly since: number;
    readonly on: AwaitedEvents;
    readonly emits: string;
    readonly refusal?: string;
  };
  /** It takes no part in sagas of a flow version below this. */
  readonly since?: number;
  /** It takes no part in sagas of this flow version or later. */
  readonly until?: number;
  /** It takes no part in sagas begun before it first started. */
  readonly from?: 'now';
  /** It takes on no new work. */
  readonly retired?: boolean;

  // What it consumes and emits.

  /** The events that it subscribes to. */
  readonly consumes: readonly string[];
  /** Those that lead to its forward work, such as running or completing. */
  readonly triggers: AwaitedEvents;
  /** Those that make it undo or cancel, besides its flow's `cancels`. */
  readonly unwinders: readonly string[];
  readonly emits: readonly string[];
  /** One for each of `emits`. */
  readonly outputs: readonly Output[];
  readonly stages: readonly Stage[];
  /** The asks that it sends in a saga of its flow's version, in the order in which they are written. */
  readonly outline?: readonly PlannedAsk[];
  /** Its optional parts, by the names that users know. Sagas in flight may rely on each. */
  readonly features: readonly string[];
  /** False if what it does stands even when its saga is cancelled. */
  readonly undoable: boolean;
  /** It calls out, and only a person can find what became of a call that got no answer. */
  readonly lacksLookup?: boolean;

  // What an event means to it. An event that it has stopped consuming, which a stored task may
  // still name, must get an answer too.

  workFor(this: void, event: string): EventWork;
  /** Whether the event's payload must be decoded. Nothing that ends or unwinds a saga may need it. */
  needsData(this: void, event: string): boolean;
  /** Whether the work can end in a refusal, whose writes must be rolled back. */
  mayRefuse(this: void, event: string): boolean;

  // What it decides. Both must ask the transition function that the engine asks, and hold no rules of their own.

  /**
   * For an origin that leads its sagas by commands. Their answers differ by ask and not only by event,
   * so it is explored through these and not through `behaviour`. `choreographed` are versions with no plan.
   */
  readonly orchestration?: {
    readonly plans: readonly PlanBehaviour[];
    readonly choreographed: readonly number[];
  };
  /** What can happen next in each of its states, and what it decides then. */
  behaviour(this: void, setting: SagaSetting): Behaviour;
  /** The events that it has yet to emit for a saga, going by the topics. */
  owes(this: void, progress: Progress): Debt[];
  /** How the saga stands, going by the topics. Undefined where the steps' own events say all. */
  outlook?(this: void, progress: Progress): Outlook | undefined;
}
