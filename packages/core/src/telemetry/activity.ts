import type { EventWork } from '../kinds/model.ts';
import type { Cause } from '../wire/journal.ts';

/** What a job is for, as logs, metrics and the journal name it. */
export type Work = EventWork | 'call' | 'reverse' | 'timeout' | 'remind' | 'answer';

/** One thing that the engine did about one saga. */
export interface Activity {
  readonly handler: string;
  readonly sagaId: string;
  readonly ask?: string;
  readonly work: Work;
  readonly action: string;
  readonly eventId?: string;
  readonly eventType?: string;
  /** When the event was emitted, and when its saga began. */
  readonly eventTime?: number;
  readonly sagaStart?: number;
  readonly cause?: Cause;
}
