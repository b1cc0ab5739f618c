import type { Finding } from '../finding.ts';
import { planChanges } from '../plans/changes.ts';
import { awaitedAt, type Flow, type Member, type System, takesPartAt, versionsUpTo } from '../system.ts';
import { commitChanges } from './commit-changes.ts';
import { addition, isSame, removal, removedReactions } from './membership.ts';
import { boundariesOf } from './wiring.ts';

export type Change = Omit<Finding, 'flow' | 'subject' | 'severity'> & Partial<Pick<Finding, 'severity'>>;

const DRAIN = 'deploy it only when no saga of this flow is in flight';

/** What deploying `next` would do to the sagas that began under `earlier`. */
export function strandingChanges(earlier: System, next: System): Finding[] {
  const inFlows = earlier.flows.flatMap((flow) => {
    const successor = next.flows.find(({ name }) => name === flow.name);
    const before = [...flow.origins, ...flow.steps];
    const after = [...(successor?.origins ?? []), ...(successor?.steps ?? [])];
    const newcomers = (successor?.steps ?? []).filter((step) => !before.some((old) => isSame(old, step)));
    const about = (subject: string, changes: Iterable<Change>): Finding[] =>
      [...changes].map((change) => ({ severity: 'error', flow: flow.name, subject, ...change }));
    return [
      ...about(flow.name, successor ? flowChanges(flow, successor) : []),
      ...before.flatMap((old) => {
        const namesake = after.find((any) => isSame(any, old));
        if (namesake?.orchestration && flow.origins.includes(old))
          return about(old.id, [...planChanges(old, namesake), ...commitChanges(old, namesake)]);
        const now = namesake?.kind === old.kind ? namesake : undefined;
        return about(
          (now ?? old).id,
          now
            ? [
                ...triggerChanges(old, now, flow),
                ...commitChanges(old, now),
                ...unwindingChanges(old, now, earlier, flow),
              ]
            : [removal(old, flow, successor, newcomers)],
        );
      }),
      ...newcomers.flatMap((step) => about(step.id, addition(step, flow, successor ?? flow))),
    ];
  });
  return [
    ...inFlows,
    ...removedReactions(earlier, next).map((change): Finding => ({ severity: 'warning', ...change })),
  ];
}

function* flowChanges(old: Flow, now: Flow): Generator<Change> {
  const [was, is] = [old, now].map((flow) => boundariesOf(flow).join(', '));
  if (was !== is) {
    yield {
      rule: 'flow-changed',
      message: `Flow "${old.name}" started and ended with ${was}, and now with ${is}. Steps would miss the endings already sent.`,
      remedy: `Keep the events, and declare a new flow for the new ones; or ${DRAIN}.`,
    };
  }
  if (now.version < old.version) {
    yield {
      rule: 'flow-changed',
      message: `Flow "${old.name}" goes back from version ${old.version} to ${now.version}. An origin never ends a saga of a newer version.`,
      remedy: `Keep the version at ${old.version} or above.`,
    };
  }
}

/** A join is weighed only when a part arrives, so dropping a part strands a saga as surely as adding one. */
function* triggerChanges(old: Member, now: Member, flow: Flow): Generator<Change> {
  const version = versionsUpTo(flow.version, [old, now]).find(
    (any) => awaited(old, any) !== awaited(now, any),
  );
  if (version === undefined || old.retired) return;
  const next = flow.version + 1;
  const how =
    takesPartAt(old, version) === takesPartAt(now, version)
      ? `add events with since(${next}, …), and drop them with until(${next}, …)`
      : `and let the step's "since" or "until" change only from that version on`;
  yield {
    rule: 'trigger-changed',
    // Sagas older than the version being replaced have usually ended.
    severity: version === flow.version ? 'error' : 'warning',
    message: `For sagas of version ${version}, ${old.id} waited for ${awaited(old, version)}, and now for ${awaited(now, version)}. One caught in between would hang until its deadline.`,
    remedy: `Keep what those sagas wait for: raise the flow's version to ${next}, ${how}; or deploy it only when none is in flight.`,
  };
}

function awaited(handler: Member, version: number): string {
  const events = takesPartAt(handler, version) ? awaitedAt(handler.triggers, version) : [];
  return events.toSorted().join(' and ') || 'nothing';
}

function* unwindingChanges(
  old: Member,
  now: Member,
  earlier: System,
  { version: latest }: Flow,
): Generator<Change> {
  const rule = 'unwinding-changed';
  const lost = old.features.filter((feature) => feature !== 'commit' && !now.features.includes(feature));
  for (const feature of lost) {
    const message = `${old.id} has lost its ${feature}, which sagas in flight may still need.`;
    yield { rule, message, remedy: `Keep it; or ${DRAIN}.` };
  }
  if (lost.includes('undo')) return;
  for (const event of old.unwinders.filter((any) => !now.unwinders.includes(any))) {
    const emitters = earlier.handlers.filter(({ emits }) => emits.includes(event));
    yield {
      rule,
      severity:
        emitters.length > 0 && emitters.every((by) => by.retired || (by.until ?? Infinity) <= latest)
          ? 'warning'
          : 'error',
      message: `${old.id} no longer acts on ${event}. A saga unwinding through it would hang until its deadline.`,
      remedy: `Keep listening until nothing emits it and those sagas have ended; or ${DRAIN}.`,
    };
  }
}
