import type { Queryable } from '../../../database/session.ts';
import type { StepHandler } from '../../../declare/definition.ts';
import type { StepDecision } from '../../../kinds/step/decide.ts';
import { confirmAsks, readAsks, readSoleAsks } from '../../../store/asks.ts';
import { type Envelope, envelopeOf } from '../../../wire/envelope.ts';
import { type Job, workOf } from '../../job.ts';
import type { Unit } from '../../unit/unit.ts';
import { type Action, permanently } from '../action.ts';
import type { StepRow } from './row.ts';

// What a step that serves a plan's command does besides. It has a row for each ask, not for each saga.

/** A restored origin asks again for what it has forgotten. */
export function answerAgain<Tx>(row: StepRow<Tx>, { state, emits }: StepDecision): string {
  const { unit, job, handler, detail } = row;
  const { succeeds, refuses } = handler.options;
  const [event, stored] = emits === succeeds.name ? [succeeds, detail.done] : [refuses, detail.refusal];
  if (event && event.name === emits && stored) {
    const data = unit.setup.schemas.read(event, stored);
    unit.output.emit(event, job.sagaId, data, row.lineage(job.envelope, detail.reason), true);
  } else row.answerRecall(job.envelope);
  if (state.owed !== row.state.owed) row.save(state, detail);
  return 'repeat';
}

export async function soleAsksOf(
  handler: StepHandler,
  database: Queryable,
  participant: string,
  jobs: readonly Job[],
): Promise<[Job, string][]> {
  const endings = jobs.filter(
    (job) => !job.ask && !job.task && job.kind === 'event' && workOf(handler, job) === 'confirm',
  );
  return endings.length > 0 ? readSoleAsks(database, participant, endings) : [];
}

/** For an event that is not yet under the key of one ask. */
export function withoutAsk<Tx>(unit: Unit<Tx>, handler: StepHandler, job: Job): Action<Tx> {
  const { record, envelope } = job;
  if (envelope && workOf(handler, job) === 'confirm')
    return { kind: 'act', finish: () => confirmAll(unit, handler, job, envelope) };
  // An instance that does not have this step has handed the event on.
  const whole = record && envelope && envelopeOf(record, envelope.type);
  if (whole?.ask) {
    const finish = (): string => {
      unit.tasks.put(unit.tasks.draft({ ...job, ask: whole.ask }, 'event', whole), record);
      return 'queue';
    };
    return { kind: 'act', finish };
  }
  if (job.failure) return { kind: 'fail', failure: job.failure };
  return permanently(
    'no-ask',
    `The record has no valid "ce_ask" header, so no plan sent it. Step "${handler.name}" serves only a plan's commands.`,
  );
}

/** A saga completes only after every ask was answered, so all its rows exist by now. */
async function confirmAll<Tx>(
  unit: Unit<Tx>,
  handler: StepHandler,
  job: Job,
  ending: Envelope,
): Promise<string> {
  const { session, setup, tasks } = unit;
  if (!handler.options.confirm) {
    const endedAt = handler.declaration.phase && unit.now;
    return (await confirmAsks(session, setup.definition.name, job, endedAt)) > 0 ? 'confirm' : 'skip';
  }
  const asks = await readAsks(session, setup.definition.name, job, ['done']);
  for (const ask of asks) tasks.put(tasks.draft({ ...job, ask }, 'event', ending));
  return asks.length > 0 ? 'queue' : 'skip';
}
