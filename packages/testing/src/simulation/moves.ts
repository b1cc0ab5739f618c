import type { Turn } from '@quadrille/core/internal/driver';

export type Job = Extract<Turn['purpose'], { jobs: unknown }>['jobs'][number];

/** The kinds of trouble that a simulation makes. Reordering is not one: topics give no order. */
export const TROUBLES = [
  'duplicates',
  'resends',
  'crashes',
  'failures',
  'timeouts',
  'deadlines',
  'cancels',
] as const;
export type Trouble = (typeof TROUBLES)[number];

/** What goes wrong in the course of one move. A call has two commits: its intent, then its answer. */
export type Fault =
  | 'crash-before-commit'
  | 'crash-after-commit'
  | 'crash-before-answer'
  | 'crash-after-answer'
  | 'crash-after-publish'
  | 'error'
  | 'outage'
  | 'lost-request'
  | 'lost-reply'
  | 'late-request';

/** Names a job by what it is for, so that a move still means the same when others are taken out. */
export interface JobName {
  readonly handler: string;
  readonly sagaId: string;
  readonly kind: Job['kind'] | 'retry';
  readonly event?: string;
  readonly ask?: string;
}

/**
 * One thing that happens. A run is a sequence of these, and nothing else decides how it goes. A move
 * goes to the `instance` of that number if it can, and else to another. Work stops after `turns`
 * transactions and requests. A freeze sets in after `turns` of any kind, a claim or a sweep among them.
 */
export type Move = { readonly fault?: Fault; readonly instance?: number } & (
  | {
      readonly kind: 'work';
      readonly participant: string;
      readonly jobs: readonly JobName[];
      readonly turns?: number;
    }
  | { readonly kind: 'relay'; readonly participant: string; readonly event: string }
  | { readonly kind: 'freeze'; readonly participant: string; readonly turns: number }
  | { readonly kind: 'thaw'; readonly participant: string }
  | { readonly kind: 'chore'; readonly name: string }
  | {
      readonly kind: 'repeat';
      readonly event: string;
      readonly sagaId: string;
      readonly ask?: string;
      readonly newId: boolean;
    }
  | { readonly kind: 'cancel'; readonly flow: string; readonly sagaId: string }
  | { readonly kind: 'wait'; readonly milliseconds: number }
);

export type MoveOf<Kind extends Move['kind']> = Extract<Move, { kind: Kind }>;

/** Something for the outside world to do: a user's action, an operator's redrive, a late request. */
export interface Chore {
  readonly name: string;
  readonly run: () => unknown;
  /** It happens before the clock reaches this. */
  readonly by?: number;
}

export interface Violation {
  readonly rule: string;
  /** The handler at fault as `participant/handler`, or the invariant. */
  readonly subject: string;
  readonly message: string;
}

export function isSameJob(a: JobName, b: JobName): boolean {
  return (
    a.handler === b.handler &&
    a.sagaId === b.sagaId &&
    a.kind === b.kind &&
    a.event === b.event &&
    a.ask === b.ask
  );
}
