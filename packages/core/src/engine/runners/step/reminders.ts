import type { EventType } from '../../../declare/event.ts';
import type { Task } from '../../../store/tasks.ts';
import type { Envelope } from '../../../wire/envelope.ts';
import { publishable } from '../../unit/output.ts';
import { type Action, SKIP } from '../action.ts';
import type { StepRow } from './row.ts';

/** A wait has one reminder's task at a time. Does nothing after its last. */
export function scheduleReminder<Tx>(
  { unit: { tasks }, handler, job }: StepRow<Tx>,
  trigger: Envelope | undefined,
  reminder: NonNullable<Task['reminder']>,
): void {
  const afterMs = handler.declaration.remindAfterMs?.[reminder.nth - 1];
  if (afterMs === undefined) return;
  tasks.put({ ...tasks.draft(job, 'remind', trigger), reminder, dueAt: reminder.waitingSince + afterMs });
}

export function reminding<Tx>(row: StepRow<Tx>): Action<Tx> {
  const { unit, handler, job } = row;
  const { remind } = handler.options;
  const { remindAfterMs = [], timeoutMs = Infinity } = handler.declaration;
  const reminder = job.task?.reminder;
  if (!remind || !reminder || row.state.status !== 'waiting' || row.earlyAnswer()) return SKIP;
  const waitedMs = unit.now - reminder.waitingSince;
  if (waitedMs >= timeoutMs) return SKIP;

  const nth = Math.max(reminder.nth, remindAfterMs.filter((afterMs) => afterMs <= waitedMs).length);
  const publish = (event: EventType, data: unknown): void => {
    const { causationId, traceparent, tracestate } = row.lineage(job.envelope);
    const lineage = { time: Math.floor(unit.now), causationId, traceparent, tracestate };
    unit.output.emit(publishable(unit.setup.definition, event), job.sagaId, data, lineage, false);
  };
  return {
    kind: 'act',
    invoke: {
      input: {},
      one(context) {
        unit.isReminding = true;
        // First, so that the journal has it before a verdict that the reminder itself gives.
        unit.output.note({ type: 'reminded', nth, ...unit.tasks.subject(job, job.envelope) });
        return remind.run({ ...context, data: row.data(), nth, publish });
      },
    },
    finish() {
      scheduleReminder(row, job.envelope, { ...reminder, nth: nth + 1 });
      return 'remind';
    },
  };
}
