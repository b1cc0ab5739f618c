import { covers } from '../../../kinds/join.ts';
import { modelOf } from '../../../kinds/kinds.ts';
import { readAsks } from '../../../store/asks.ts';
import { type Key, readSnapshot, type StateRow } from '../../../store/states.ts';
import type { StepRow } from './row.ts';

// A step keeps no row of a saga that its `since`, `until`, `from` or `retired` leaves out.

type Known = Partial<Pick<StateRow, 'flowVersion' | 'sagaStart'>>;

/** Whether this much, from an event or a row, shows that an idle step will never run for its saga. */
export function leavesOut<Tx>(row: StepRow<Tx>, { flowVersion, sagaStart = Infinity }: Known): boolean {
  const { declaration } = row.handler;
  if (declaration.retired || (flowVersion !== undefined && !covers(declaration, flowVersion))) return true;
  return beganBeforeStep(row, sagaStart);
}

/** Whether the step's `from` leaves out a saga that began then. */
export function beganBeforeStep<Tx>({ unit, handler, exists }: StepRow<Tx>, sagaStart: number): boolean {
  return !exists && !!handler.declaration.from && sagaStart < (unit.setup.startsAt.get(handler.name) ?? 0);
}

/** The same with no event in hand, by the rows that the participant's handlers have of the saga. */
export async function isLeftOut<Tx>(row: StepRow<Tx>): Promise<boolean> {
  const { since, until, from, retired } = row.handler.declaration;
  if (retired) return true;
  if (since === undefined && until === undefined && !from) return false;
  const rows = await rowsOfSaga(row);
  return rows.length > 0 && rows.every((each) => leavesOut(row, each));
}

async function rowsOfSaga<Tx>({ unit, handler, job }: StepRow<Tx>): Promise<StateRow[]> {
  const { name: participant, handlers } = unit.setup.definition;
  const keys: Key[] = [];
  for (const { name, declaration } of handlers.values()) {
    const { flow, serves } = modelOf(declaration);
    if (flow?.name !== handler.flow.name) continue;
    const key = { sagaId: job.sagaId, handler: name };
    const [ask] = serves ? await readAsks(unit.session, participant, key) : [];
    keys.push({ ...key, ask });
  }
  return (await readSnapshot(unit.session, participant, keys)).states;
}
