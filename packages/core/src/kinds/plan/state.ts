import type { EachNode, WhenNode } from './declaration.ts';

/**
 * `sent` is an ask that a restored origin may have sent, and has no answer to. `recalled` also
 * stands for one that refused, since that too has no effect.
 */
export type AskStatus = 'sent' | 'asked' | 'done' | 'recalling' | 'recalled';

/** Counts, so that one answer needs to read no branch but its own. */
export interface EachState {
  /** Missing until the items have been listed. */
  readonly count?: number;
  /** Branches that have a frame. More than `started` only after a restore. */
  readonly known: number;
  readonly started: number;
  readonly finished: number;
  /** Missing until the unwinding has reached them. */
  readonly unwound?: number;
}

/** What has happened at the top of a plan, or in one branch of an `each`, by name. */
export interface Frame {
  readonly asks?: Readonly<Record<string, AskStatus>>;
  readonly whens?: Readonly<Record<string, boolean>>;
  readonly eaches?: Readonly<Record<string, EachState>>;
  /** How a branch has been counted. */
  readonly counted?: 'finished' | 'unwound';
}

export interface PlanState {
  /** `halting` is a cancellation that has been put to the pivot, and `committed` is past the pivot. */
  readonly phase: 'forward' | 'halting' | 'committed' | 'unwinding';
  readonly top: Frame;
}

export const BEGUN: PlanState = { phase: 'forward', top: {} };

/** What a decision may need besides the state. The runtime asks Postgres and users' functions; the checker tries all. */
export interface World {
  /** Only asked for a branch below its `each`'s `known`. */
  frame(each: EachNode, branch: number): Frame;
  applies(when: WhenNode, branch: number | undefined): boolean;
  count(each: EachNode): number;
}
