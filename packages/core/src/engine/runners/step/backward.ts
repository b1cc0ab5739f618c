import type { StepDecision } from '../../../kinds/step/decide.ts';
import { merged } from '../../../merged.ts';
import type { Task } from '../../../store/tasks.ts';
import { workOf } from '../../job.ts';
import { isUnreadable } from '../../unit/failure.ts';
import type { Action, Invocation } from '../action.ts';
import type { StepRow } from './row.ts';

// What becomes of a step when its saga ends or unwinds, by how far it had got.

/** It had not run. */
export function block<Tx>(row: StepRow<Tx>, decision: StepDecision): string {
  const overtaken = (task: Task): boolean => workOf(row.handler, task) === 'run' && !isUnreadable(task.cause);
  row.save(decision.state);
  row.note('empty-undo');
  row.unit.tasks.removeWhere(row.job, 'overtaken', overtaken);
  if (decision.emits) row.answerRecall(row.job.envelope);
  return 'block';
}

/** It was waiting, or its call never took effect. */
export function abandoning<Tx>(row: StepRow<Tx>, { state, emits }: StepDecision): Action<Tx> {
  const finish = (): string => {
    row.unit.tasks.removeWhere(row.job, 'overtaken', awaitsVerdict);
    // A call that was given up for lost may yet succeed, and is then reversed.
    const { input } = row.detail;
    row.save(state, input === undefined ? undefined : { input });
    row.note('abandoned');
    if (emits) row.answerRecall(row.detail.owedTo ?? row.job.envelope);
    return 'abandon';
  };
  return { kind: 'act', invoke: takingBack(row), finish };
}

/** Its call took effect. The undo follows the reversal. */
export function startReversal<Tx>(row: StepRow<Tx>, { state }: StepDecision): string {
  const { tasks } = row.unit;
  row.save(state, row.detail);
  tasks.put(tasks.draft(row.job, 'reverse', row.job.envelope));
  return 'reverse';
}

export function undoing<Tx>(row: StepRow<Tx>, { state }: StepDecision): Action<Tx> {
  const { unit, job, handler } = row;
  const undo = row.detail.abandoned ? undefined : handler.options.undo;
  const reason = job.envelope?.reason ?? job.envelope?.type ?? '';
  const finish = (data: unknown): string => {
    if (undo) unit.output.emit(undo.emits, job.sagaId, data, row.lineage(job.envelope, reason), true);
    row.save(state);
    return 'undo';
  };
  if (!undo || job.failure) return { kind: 'act', finish };
  const input = { reason, ...row.result() };
  return {
    kind: 'act',
    invoke: {
      input,
      one: (context) => undo.run(merged(context, input)),
      batch: `${handler.name} undo`,
      many: undo.runMany,
      yields: true,
    },
    finish,
  };
}

export function confirming<Tx>(row: StepRow<Tx>, { state }: StepDecision): Action<Tx> {
  const { confirm, confirmMany } = row.handler.options;
  const finish = (): string => {
    row.save(state);
    return 'confirm';
  };
  if (!confirm || row.job.failure) return { kind: 'act', finish };
  const input = row.result();
  const batch = `${row.handler.name} confirm`;
  return {
    kind: 'act',
    invoke: { input, one: (context) => confirm(merged(context, input)), batch, many: confirmMany },
    finish,
  };
}

export function takingBack<Tx>(row: StepRow<Tx>): Invocation<Tx> | undefined {
  const { abandon } = row.handler.options;
  return abandon && { input: {}, one: (context) => abandon({ ...context, data: row.data() }) };
}

export function awaitsVerdict({ kind }: Task): boolean {
  return kind === 'call' || kind === 'timeout';
}
