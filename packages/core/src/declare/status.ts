import type { SagaPhase } from '../kinds/progress.ts';

/**
 * Where a saga stands, by its origin's database. An ending's `data` and `reason` are undefined if it
 * was ended by an instance of release 0.1, which did not store them. So is the `data` of
 * an ending that was taken from the topics and cannot be read.
 */
export type SagaStatus<Completed = unknown, Cancelled = unknown> =
  /** It was never begun, or has been pruned. */
  | { readonly state: 'unknown' }
  | {
      readonly state: 'running';
      /** With no plan, a saga goes `forward`, and is `at-the-pivot` while its go-ahead stands. */
      readonly phase: 'forward' | SagaPhase;
      /** Why a plan is unwinding, or has asked its pivot to halt. */
      readonly reason?: string;
    }
  | { readonly state: 'completed'; readonly data: Completed | undefined }
  | {
      readonly state: 'cancelled';
      readonly data: Cancelled | undefined;
      readonly reason: string | undefined;
    };

export type RunningStatus = Extract<SagaStatus, { state: 'running' }>;
