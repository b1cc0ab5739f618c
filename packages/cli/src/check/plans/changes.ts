import type { Finding } from '../finding.ts';
import { type Flow, type Member, takesPartAt } from '../system.ts';

type Change = Pick<Finding, 'rule' | 'severity' | 'message' | 'remedy'>;

/** A saga ends under the version that it began with, so `now` must still have each of `old`'s, unchanged. */
export function* planChanges(old: Member, now: Member): Generator<Change> {
  const [before, after] = [shapesOf(old), shapesOf(now)];
  const latest = old.flow.version;
  for (const [version, shape] of before) {
    if (after.get(version) === shape) continue;
    const sagas = `Sagas of version ${version} of "${old.flow.name}" that are in flight would be stranded`;
    yield after.has(version)
      ? {
          rule: 'plan-changed',
          severity: 'error',
          message: `${sagas}, since ${now.id} has changed the plan that they began with.`,
          remedy: `Raise the flow's version to ${latest + 1} for the new plan, and keep version ${version} as it was, in "earlier".`,
        }
      : {
          rule: 'plan-changed',
          // Sagas older than the version being replaced have usually ended.
          severity: version === latest ? 'error' : 'warning',
          message: `${sagas}, since ${now.id} no longer declares that version.`,
          remedy: `List version ${version} in "earlier" until its last saga has ended.`,
        };
  }
}

/** A step that a plan asks may never skip a command, so it cannot be retired. `keep` begins the advice to keep it. */
export function servedRemoval(
  old: Member,
  earlier: Flow,
  next: Flow | undefined,
  keep: string,
): Pick<Change, 'severity' | 'remedy'> {
  const asking = earlier.origins[0]?.orchestration?.plans
    .filter(({ version }) => takesPartAt(old, version))
    .filter(({ asks }) => [...asks.values()].some(({ command }) => command.name === old.serves))
    .map(({ version }) => version);
  // Sagas older than the version being replaced have usually ended.
  const live = [
    earlier.version,
    ...(next?.origins[0]?.orchestration?.plans ?? []).map(({ version }) => version),
  ];
  if (asking && !asking.some((version) => live.includes(version)))
    return {
      severity: 'warning',
      remedy: 'No plan asks it any more: make sure that its last saga has ended.',
    };
  const version = earlier.version + 1;
  return {
    severity: 'error',
    remedy: `${keep} it while a plan asks it, even one in "earlier". To drop it, leave "${old.serves}" out of the plan of a new version. To replace it, raise the flow's version to ${version}, and give it until: ${version} and the new step since: ${version}.`,
  };
}

/** By version. Undefined is a version with no plan. */
function shapesOf({ orchestration, flow }: Member): Map<number, string | undefined> {
  const { plans = [], choreographed = [flow.version] } = orchestration ?? {};
  return new Map<number, string | undefined>([
    ...plans.map(({ version, shape }) => [version, shape] as const),
    ...choreographed.map((version) => [version, undefined] as const),
  ]);
}
