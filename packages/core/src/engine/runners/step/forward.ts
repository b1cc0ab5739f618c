import { decideStep, type StepDecision } from '../../../kinds/step/decide.ts';
import type { Outcome, Refused, Succeeded } from '../../../declare/outcome.ts';
import { QuadrilleError } from '../../../errors.ts';
import { toStored } from '../../../store/schemas.ts';
import type { Task } from '../../../store/tasks.ts';
import type { Invocation, Plan } from '../action.ts';
import type { StepRow } from './row.ts';

const OUTCOMES: ReadonlySet<unknown> = new Set(['succeeded', 'refused', 'waiting', 'calling']);

export function isRefusal(result: unknown): boolean {
  return (result as Outcome | undefined)?.outcome === 'refused';
}

/** Stores what a step's `run`, its effect, its timeout or a `resolve` said. Returns the action taken. */
export async function applyOutcome<Tx>(row: StepRow<Tx>, outcome: Outcome): Promise<string> {
  const { unit, handler, job, state } = row;
  if (!OUTCOMES.has(outcome?.outcome))
    throw misuse(row, 'returned no outcome. Return succeed(…) or refuse(…).');
  const decision = decideStep(handler.declaration, state, { kind: 'outcome', outcome: outcome.outcome });
  if (decision.action === 'skip') return 'skip';

  if (state.status !== 'idle') unit.tasks.removeWhere(job, 'recovered', awaitsVerdict);
  if (outcome.outcome === 'succeeded') await succeed(row, decision, outcome);
  else if (outcome.outcome === 'refused') await refuse(row, decision, outcome);
  else defer(row, decision);
  if (decision.resume) unit.tasks.put(unit.tasks.draft(job, 'resume', row.detail.owedTo ?? job.envelope));
  return decision.action;
}

async function succeed<Tx>(
  row: StepRow<Tx>,
  decision: StepDecision,
  { data, kept }: Succeeded,
): Promise<void> {
  const { unit, job, handler } = row;
  const { succeeds, effect } = handler.options;
  const lineage = row.lineage(row.detail.trigger ?? job.envelope);
  const done = decision.emits
    ? unit.output.emit(succeeds, job.sagaId, data, lineage, true)
    : unit.output.entry(succeeds, job.sagaId, data, lineage, true);
  // A copy, both to fail here on what JSON cannot hold and so that `record` sees what `undo` will.
  const copy: unknown = kept === undefined ? undefined : JSON.parse(JSON.stringify(kept));
  if (decision.state.called && effect?.record) {
    // Copies, since the verdict is used again if this fails.
    const result = { done: unit.setup.schemas.read(succeeds, toStored(done)), kept: structuredClone(copy) };
    await unit.run(job, (context) => effect.record?.({ ...context, ...result }));
  }
  row.save(decision.state, { done: toStored(done), kept: copy });
}

async function refuse<Tx>(
  row: StepRow<Tx>,
  decision: StepDecision,
  { data, reason }: Refused,
): Promise<void> {
  const { refuses } = row.handler.options;
  if (!refuses) throw misuse(row, 'refused, but declares no "refuses" event. Add one.');
  const takeBack = row.state.status !== 'idle' && takingBack(row);
  if (takeBack) await row.unit.run(row.job, takeBack.one);
  const lineage = row.lineage(row.detail.trigger ?? row.job.envelope, reason ?? refuses.name);
  row.unit.output.emit(refuses, row.job.sagaId, data, lineage, true);
  row.save(decision.state);
}

function defer<Tx>(row: StepRow<Tx>, { action, state }: StepDecision): void {
  const { unit, job } = row;
  const { effect, timeoutMs } = row.handler.declaration;
  if (action === 'call' && !effect) throw misuse(row, 'returned call(), but has no "effect". Add one.');
  if (row.state.status !== 'idle') throw misuse(row, 'must give a verdict here: succeed(…) or refuse(…).');
  const trigger = job.envelope && { ...job.envelope, traceparent: row.lineage(job.envelope).traceparent };
  row.save(state, { inputs: row.inputs(), trigger, owedTo: row.detail.owedTo });
  row.note(action === 'call' ? 'calling' : 'waiting');
  if (action === 'call') unit.tasks.put(unit.tasks.draft(job, 'call', trigger));
  else if (timeoutMs !== undefined) {
    unit.tasks.put({ ...unit.tasks.draft(job, 'timeout', trigger), dueAt: unit.now + timeoutMs });
  }
}

/** Ends a wait, or a call that never took effect, because the saga is unwinding. */
export function planAbandon<Tx>(row: StepRow<Tx>, { state }: StepDecision): Plan<Tx> {
  const finish = (): string => {
    row.unit.tasks.removeWhere(row.job, 'overtaken', awaitsVerdict);
    row.save(state);
    row.note('abandoned');
    return 'abandon';
  };
  return { kind: 'act', invoke: takingBack(row), finish };
}

function takingBack<Tx>(row: StepRow<Tx>): Invocation<Tx> | undefined {
  const { abandon } = row.handler.options;
  return abandon && { input: {}, one: (context) => abandon({ ...context, data: row.data() }) };
}

function awaitsVerdict({ kind }: Task): boolean {
  return kind === 'call' || kind === 'timeout';
}

function misuse<Tx>({ handler }: StepRow<Tx>, what: string): QuadrilleError {
  return new QuadrilleError('INVALID_DECLARATION', `Step "${handler.name}" ${what}`);
}
