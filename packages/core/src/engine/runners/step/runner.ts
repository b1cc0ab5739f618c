import { decideStep, type StepDecision, stepRoleOf } from '../../../kinds/step/decide.ts';
import { type Outcome, outcomes, verdicts } from '../../../declare/outcome.ts';
import { isUnreadable } from '../../unit/failure.ts';
import { workOf } from '../../job.ts';
import { permanently, type Plan, SKIP, tooOld } from '../action.ts';
import { applyOutcome, isRefusal, planAbandon } from './forward.ts';
import type { StepRow } from './row.ts';

/** Turns the transition function's decision about an event, a timeout or a debt into work. */
export function planStep<Tx>(row: StepRow<Tx>): Plan<Tx> {
  const { unit, handler, job, state, flowVersion } = row;
  const { declaration } = handler;
  if (job.kind === 'timeout') return planTimeout(row);
  if (job.kind === 'resume') return planDecision(row, decideStep(declaration, state, { kind: 'resume' }));

  const event = job.envelope?.type ?? '';
  const isTrigger = stepRoleOf(declaration, event) === 'trigger';
  if (!row.exists && declaration.from && row.sagaStart < (unit.setup.startsAt.get(handler.name) ?? 0))
    return SKIP;
  const decision = decideStep(declaration, state, { kind: 'event', event, flowVersion });
  if (decision.action !== 'skip' && !row.exists && row.sagaStart < unit.prunedBefore) {
    return isTrigger ? tooOld(job) : SKIP;
  }
  if (isTrigger && state.status === 'blocked') {
    // Its saga may have been cancelled only because nobody could read this.
    if (job.failure && isUnreadable(job.failure.cause)) return { kind: 'fail', failure: job.failure };
    return { kind: 'skip', finish: () => row.note('blocked') };
  }
  return planDecision(row, decision);
}

export function planDecision<Tx>(row: StepRow<Tx>, decision: StepDecision): Plan<Tx> {
  switch (decision.action) {
    case 'run':
      return planRun(row);
    case 'undo':
      return planUndo(row, decision);
    case 'confirm':
      return planConfirm(row, decision);
    case 'abandon':
      return planAbandon(row, decision);
    case 'remember':
      return { kind: 'act', finish: () => remember(row, decision) };
    case 'block':
      return { kind: 'act', finish: () => block(row, decision) };
    case 'reverse':
      return { kind: 'act', finish: () => startReversal(row, decision) };
    case 'dead-letter':
      return permanently(
        'broken-flow',
        `The saga both completed and unwound: step "${row.handler.name}" is ${row.state.status}, and then got "${row.job.envelope?.type}". Run "quadrille check" to see how the flow allows that.`,
      );
    default:
      return SKIP;
  }
}

function planRun<Tx>(row: StepRow<Tx>): Plan<Tx> {
  const { name, options } = row.handler;
  const { run, runMany } = options;
  if (!run || row.job.failure) return { kind: 'act', finish: () => applyOutcome(row, outcomes.call()) };
  const input = { data: row.data() };
  return {
    kind: 'act',
    invoke: {
      input,
      one: (context) => run({ ...context, ...outcomes, ...input }),
      batch: `${name} run`,
      many: runMany && ((context) => runMany({ ...context, ...outcomes })),
      yields: true,
      refused: options.refuses && isRefusal,
    },
    finish: (outcome) => applyOutcome(row, outcome as Outcome),
  };
}

function planUndo<Tx>(row: StepRow<Tx>, { state }: StepDecision): Plan<Tx> {
  const { unit, job, handler } = row;
  const { undo } = handler.options;
  const reason = job.envelope?.reason ?? job.envelope?.type ?? '';
  const finish = (data: unknown): string => {
    if (undo) unit.output.emit(undo.emits, job.sagaId, data, row.lineage(job.envelope, reason), true);
    row.save(state);
    return 'undo';
  };
  if (!undo || job.failure) return { kind: 'act', finish };
  const input = { ...row.result(), reason };
  return {
    kind: 'act',
    invoke: {
      input,
      one: (context) => undo.run({ ...context, ...input }),
      batch: `${handler.name} undo`,
      many: undo.runMany,
      yields: true,
    },
    finish,
  };
}

function planConfirm<Tx>(row: StepRow<Tx>, { state }: StepDecision): Plan<Tx> {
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
    invoke: { input, one: (context) => confirm({ ...context, ...input }), batch, many: confirmMany },
    finish,
  };
}

function planTimeout<Tx>(row: StepRow<Tx>): Plan<Tx> {
  const { timeout, refuses } = row.handler.options;
  if (row.state.status !== 'waiting' || !timeout) return SKIP;
  const input = row.job.failure ? { data: undefined } : { data: row.data() };
  return {
    kind: 'act',
    invoke: {
      input,
      one: (context) => timeout.run({ ...context, ...verdicts, ...input }),
      refused: refuses && isRefusal,
    },
    finish: (verdict) => applyOutcome(row, verdict as Outcome),
  };
}

function remember<Tx>(row: StepRow<Tx>, { state }: StepDecision): string {
  const { tasks } = row.unit;
  const owedTo = state.owed === row.state.owed ? row.detail.owedTo : row.job.envelope;
  row.save(state, { ...row.detail, inputs: row.inputs(), owedTo });
  if (state.status === 'calling' && state.owed === 'undo') {
    // A call that is known not to have been made need not wait for its retry, or for a person.
    const call =
      tasks.of(row.job).find((task) => task.kind === 'call') ?? tasks.draft(row.job, 'call', owedTo);
    if (call.callExpiresAt === null) tasks.put({ ...call, status: 'pending', dueAt: row.unit.now });
  }
  return 'remember';
}

function block<Tx>(row: StepRow<Tx>, { state }: StepDecision): string {
  row.save(state);
  row.note('empty-undo');
  row.unit.tasks.removeWhere(
    row.job,
    'overtaken',
    (task) => workOf(row.handler, task) === 'run' && !isUnreadable(task.cause),
  );
  return 'block';
}

function startReversal<Tx>(row: StepRow<Tx>, { state }: StepDecision): string {
  const { tasks } = row.unit;
  row.save(state, row.detail);
  tasks.put(tasks.draft(row.job, 'reverse', row.job.envelope));
  return 'reverse';
}
