import type { Handler } from '../../declare/definition.ts';
import { modelOf } from '../../kinds/kinds.ts';
import { latestVersionOf } from '../../kinds/versions.ts';
import { LATER_RELEASE, readChanges } from '../../store/roster.ts';
import type { Job } from '../job.ts';
import type { Fail } from '../runners/action.ts';
import type { Unit } from '../unit/unit.ts';

const changesRead = new WeakMap<object, Map<string, number[]>>();

/** Its saga is of a flow version that the handler's declaration does not speak of. */
export function isOfLaterVersion({ declaration }: Handler, { kind, envelope }: Job): boolean {
  const model = modelOf(declaration);
  const version = envelope?.flowVersion ?? 0;
  return kind === 'event' && version > (model.flow?.version ?? Infinity) && version > latestVersionOf(model);
}

/**
 * A step usually takes sagas of later versions as they come. But if a later release has replaced it for
 * them, or has it wait for more, this one would run it wrongly, and so leaves the event to that release.
 */
export async function leftToLaterRelease<Tx>(
  unit: Unit<Tx>,
  handler: Handler,
  job: Job,
): Promise<Fail | undefined> {
  const model = modelOf(handler.declaration);
  const { type = '', flowVersion = 0 } = job.envelope ?? {};
  if (model.consumes.includes(type)) {
    if (model.deadlineMs !== undefined || (unit.state(job)?.status ?? 'idle') !== 'idle') return undefined;
    const changes = await changesIn(unit, handler.name);
    if (!changes.some((at) => at > latestVersionOf(model) && at <= flowVersion)) return undefined;
  }
  const message = `A later release changed "${model.knownAs ?? model.name}" for sagas of flow version ${flowVersion}, so only that release can handle this.`;
  return { kind: 'fail', failure: { cause: { kind: LATER_RELEASE, message }, weight: 'deferral' } };
}

async function changesIn<Tx>(unit: Unit<Tx>, handler: string): Promise<number[]> {
  const known = changesRead.get(unit) ?? new Map<string, number[]>();
  const changes =
    known.get(handler) ?? (await readChanges(unit.session, unit.setup.definition.name, handler));
  changesRead.set(unit, known.set(handler, changes));
  return changes;
}
