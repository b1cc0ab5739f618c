import type { StepHandler } from '../../../declare/definition.ts';
import { type Outcome, verdicts } from '../../../declare/outcome.ts';
import { QuadrilleError } from '../../../errors.ts';
import { readRecord, type Task } from '../../../store/tasks.ts';
import { framed } from '../../../wire/framing.ts';
import { copiesOf } from '../../../wire/read-event.ts';
import { type Job, workOf } from '../../job.ts';
import { scheduleOf } from '../../unit/failure.ts';
import type { Unit } from '../../unit/unit.ts';
import type { Decide } from '../runner.ts';
import { applyOutcome } from './forward.ts';
import { isLeftOut } from './left-out.ts';
import { type StepDetail, StepRow } from './row.ts';

/** Applies a verdict that users' code gives from outside. `isEnding` says that another is being given already. */
export async function resolve<Tx>(
  unit: Unit<Tx>,
  handler: StepHandler,
  key: Job,
  decide: Decide,
  isEnding: boolean,
): Promise<'applied' | 'too-late'> {
  const stored = unit.state<StepDetail>(key);
  const status = stored?.status ?? 'idle';
  const letter = status === 'idle' ? stuckTrigger(unit, handler, key) : undefined;
  if (status === 'idle' && !letter && !(await isLeftOut(new StepRow(unit, handler, key))))
    throw notWaitingYet(handler, key.sagaId);
  if (isEnding || (!letter && status !== 'waiting' && status !== 'calling')) return 'too-late';

  const envelope = letter?.envelope ?? stored?.detail?.trigger;
  const job: Job = { ...key, kind: 'event', envelope, decoded: letter && (await triggerOf(unit, letter)) };
  const row = new StepRow(unit, handler, job);
  unit.startSpan(handler, job);
  const verdict = await decide({
    ...verdicts,
    get data() {
      return row.data();
    },
  });
  unit.report(job, 'run', await applyOutcome(row, verdict as Outcome));
  if (letter) unit.tasks.remove(letter);
  return 'applied';
}

/** From the pivot on, work that has run out of retries cannot be discarded, so a person may answer for it. */
function stuckTrigger<Tx>(unit: Unit<Tx>, handler: StepHandler, key: Job): Task | undefined {
  if (!handler.declaration.phase) return undefined;
  const isStuck = ({ status, attempts }: Task): boolean =>
    status === 'dead' || (status === 'pending' && attempts > scheduleOf(unit, handler).length);
  return unit.tasks.of(key).find((task) => isStuck(task) && workOf(handler, task) === 'run');
}

function notWaitingYet({ name }: { name: string }, sagaId: string): QuadrilleError {
  const message = `Step "${name}" has not run for saga ${JSON.stringify(sagaId)}. Try again once it is waiting.`;
  return new QuadrilleError('NOT_WAITING_YET', message);
}

/** A record that cannot be read fails only a verdict that asks for its data. */
async function triggerOf<Tx>({ setup, session }: Unit<Tx>, task: Task): Promise<Job['decoded']> {
  const event = setup.definition.events.get(task.envelope?.type ?? '');
  const record = await readRecord(session, task);
  try {
    return event && record && (await copiesOf(setup.registry, event, framed(record)));
  } catch (error) {
    return () => {
      throw error;
    };
  }
}
