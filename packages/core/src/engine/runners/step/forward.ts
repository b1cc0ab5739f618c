import { type Outcome, outcomes, type Refused, type Succeeded, verdicts } from '../../../declare/outcome.ts';
import { QuadrilleError } from '../../../errors.ts';
import { decideStep, type StepDecision } from '../../../kinds/step/decide.ts';
import { merged } from '../../../merged.ts';
import { toStored } from '../../../store/schemas.ts';
import { notJsonIn } from '../../../wire/plain-json.ts';
import { bury } from '../../unit/failure.ts';
import { type Action, SKIP } from '../action.ts';
import { awaitsVerdict, takingBack } from './backward.ts';
import { scheduleReminder } from './reminders.ts';
import type { StepRow } from './row.ts';

// A step's way to its verdict: `run`, then perhaps a wait or a call, then its success or refusal.

const OUTCOMES: ReadonlySet<unknown> = new Set(['succeeded', 'refused', 'waiting', 'calling']);

export function running<Tx>(row: StepRow<Tx>): Action<Tx> {
  const { name, options } = row.handler;
  const { run, runMany } = options;
  if (!run || row.job.failure) return { kind: 'act', finish: () => applyOutcome(row, outcomes.call()) };
  const input = { data: row.data() };
  return {
    kind: 'act',
    invoke: {
      input,
      one: (context) => run(merged(context, outcomes, input)),
      batch: `${name} run`,
      many: runMany && ((context) => runMany(merged(context, outcomes))),
      yields: true,
      refused: options.refuses && isRefusal,
    },
    finish: (outcome) => applyOutcome(row, outcome as Outcome),
  };
}

export function timingOut<Tx>(row: StepRow<Tx>): Action<Tx> {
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

/** Stores what a step's `run`, its effect, its timeout or a `resolve` said. Returns the action taken. */
export async function applyOutcome<Tx>(
  row: StepRow<Tx>,
  outcome: Outcome<unknown, unknown, unknown, unknown>,
): Promise<string> {
  const { unit, handler, job, state } = row;
  if (!OUTCOMES.has(outcome?.outcome))
    throw misuse(row, 'returned no outcome. Return succeed(…) or refuse(…).');
  const decision = decideStep(handler.declaration, state, { kind: 'outcome', outcome: outcome.outcome });
  if (decision.action === 'skip') return 'skip';
  if (decision.action === 'dead-letter') return reportLateEffect(row);

  if (state.status !== 'idle') unit.tasks.removeWhere(job, 'recovered', awaitsVerdict);
  if (outcome.outcome === 'succeeded') await succeed(row, decision, outcome);
  else if (outcome.outcome === 'refused') await refuse(row, decision, outcome);
  else defer(row, decision, outcome.input);
  if (decision.resume) unit.tasks.put(unit.tasks.draft(job, 'resume', row.detail.owedTo ?? job.envelope));
  return decision.action;
}

async function succeed<Tx>(
  row: StepRow<Tx>,
  decision: StepDecision,
  { data, kept }: Succeeded,
): Promise<void> {
  const { unit, job, handler } = row;
  const { succeeds, effect, record, abandon } = handler.options;
  const abandoned = (row.state.status === 'blocked' && abandon !== undefined) || undefined;
  const lineage = row.lineage(row.detail.trigger ?? job.envelope);
  const done = toStored(
    decision.emits
      ? unit.output.emit(succeeds, job.sagaId, data, lineage, true)
      : unit.output.entry(succeeds, job.sagaId, data, lineage, true),
  );
  // A copy, both to fail here on what JSON cannot hold and so that `record` sees what `undo` will.
  const copy: unknown = kept === undefined ? undefined : JSON.parse(JSON.stringify(kept));
  const { input } = row.detail;
  if (decision.state.called && effect?.record && !abandoned) {
    // Copies, since the verdict is used again if this fails.
    const result = {
      done: unit.setup.schemas.read(succeeds, done),
      ...structuredClone({ kept: copy, input }),
    };
    await unit.run(job, (context) => effect.record?.({ ...context, ...result }));
  }
  if (record && row.state.status === 'waiting') {
    const result = { done: unit.setup.schemas.read(succeeds, done), kept: structuredClone(copy) };
    await unit.run(job, (context) => record({ ...context, ...result, data: row.data() }));
  }
  row.save(decision.state, { done, kept: copy, input, abandoned });
}

async function refuse<Tx>(row: StepRow<Tx>, { state }: StepDecision, refused: Refused): Promise<void> {
  const { unit, job, handler } = row;
  const { refuses } = handler.options;
  if (!refuses) throw misuse(row, 'refused, but declares no "refuses" event. Add one.');
  const takeBack = row.state.status !== 'idle' && takingBack(row);
  if (takeBack) await unit.run(job, takeBack.one);
  const reason = refused.reason ?? refuses.name;
  const lineage = row.lineage(row.detail.trigger ?? job.envelope, reason);
  const refusal = toStored(unit.output.emit(refuses, job.sagaId, refused.data, lineage, true));
  row.save(state, handler.declaration.serves ? { refusal, reason } : undefined);
}

function defer<Tx>(row: StepRow<Tx>, { action, state }: StepDecision, input: unknown): void {
  const { unit, job } = row;
  const { effect, timeoutMs } = row.handler.declaration;
  if (action === 'call' && !effect) throw misuse(row, 'returned call(), but has no "effect". Add one.');
  if (row.state.status !== 'idle') throw misuse(row, 'must give a verdict here: succeed(…) or refuse(…).');
  const stray = notJsonIn(input, 'input');
  if (stray)
    throw misuse(row, `gave call() an input that JSON would change: ${stray}. Convert it, as to a string.`);
  const { traceparent, tracestate } = row.lineage(job.envelope);
  const trigger = job.envelope && { ...job.envelope, traceparent, tracestate };
  row.save(state, {
    inputs: row.inputs(),
    input: structuredClone(input),
    trigger,
    owedTo: row.detail.owedTo,
  });
  row.note(action === 'call' ? 'calling' : 'waiting');
  if (action === 'call') return unit.tasks.put(unit.tasks.draft(job, 'call', trigger));
  scheduleReminder(row, trigger, { waitingSince: unit.now, nth: 1 });
  if (timeoutMs !== undefined) {
    unit.tasks.put({ ...unit.tasks.draft(job, 'timeout', trigger), dueAt: unit.now + timeoutMs });
  }
}

function reportLateEffect<Tx>({ unit, handler, job }: StepRow<Tx>): string {
  const message = `The call of the pivot "${handler.name}" took effect after it had been given up for lost, and its saga has unwound. Put that right by hand, then discard this. Raise the effect's "settle".`;
  return bury(unit, handler, job, unit.tasks.draft(job, 'resume', job.envelope), {
    kind: 'late-effect',
    message,
  });
}

function isRefusal(result: unknown): boolean {
  return (result as Outcome | undefined)?.outcome === 'refused';
}

export function misuse<Tx>({ handler }: StepRow<Tx>, what: string): QuadrilleError {
  return new QuadrilleError('INVALID_DECLARATION', `Step "${handler.name}" ${what}`);
}
