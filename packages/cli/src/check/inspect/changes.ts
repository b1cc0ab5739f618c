import type { Finding } from '../finding.ts';
import { planChanges } from '../plans/changes.ts';
import { type Flow, type Member, type System } from '../system.ts';
import { commitChanges } from './commit-changes.ts';
import { boundariesOf } from './wiring.ts';

export type Change = Omit<Finding, 'flow' | 'subject' | 'severity'> & Partial<Pick<Finding, 'severity'>>;

const DRAIN = 'deploy it only when no saga of this flow is in flight';

/** What deploying `next` would do to the sagas that began under `earlier`. */
export function strandingChanges(earlier: System, next: System): Finding[] {
  return earlier.flows.flatMap((flow) => {
    const successor = next.flows.find(({ name }) => name === flow.name);
    const before = [...flow.origins, ...flow.steps];
    const after = [...(successor?.origins ?? []), ...(successor?.steps ?? [])];
    const about = (subject: string, changes: Iterable<Change>): Finding[] =>
      [...changes].map((change) => ({ severity: 'error', flow: flow.name, subject, ...change }));
    return [
      ...about(flow.name, successor ? flowChanges(flow, successor) : []),
      ...before.flatMap((old) => {
        const namesake = after.find(({ id }) => id === old.id);
        if (namesake?.orchestration && flow.origins.includes(old))
          return about(old.id, [...planChanges(old, namesake), ...commitChanges(old, namesake)]);
        const now = namesake?.kind === old.kind ? namesake : undefined;
        return about(
          old.id,
          now
            ? [
                ...triggerChanges(old, now, flow),
                ...commitChanges(old, now),
                ...unwindingChanges(old, now, earlier),
              ]
            : [removal(old, flow)],
        );
      }),
      ...(successor?.steps ?? [])
        .filter((step) => !before.some(({ id }) => id === step.id))
        .flatMap((step) => about(step.id, addition(step, flow))),
    ];
  });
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

function removal(old: Member, { origins }: Flow): Change {
  const rule = 'handler-removed';
  if (origins.includes(old)) {
    const message = `The origin ${old.id} is gone, and its database holds the sagas in flight and their deadlines.`;
    return { rule, message, remedy: `Keep it until its last saga has ended.` };
  }
  const message = `${old.id} is gone. What it did for sagas in flight would never be undone or confirmed.`;
  return old.retired
    ? {
        rule,
        severity: 'warning',
        message,
        remedy: 'It was retired: make sure that its last saga has ended.',
      }
    : {
        rule,
        message,
        remedy: 'Keep its name and mark it "retired". Remove it once its last saga has ended.',
      };
}

function* addition(step: Member, { version }: Flow): Generator<Change> {
  if (step.serves || step.retired || step.from === 'now' || (step.since ?? 0) > version) return;
  yield {
    rule: 'handler-added',
    message: `${step.id} is new, but would run for sagas that began without it, even those that have ended.`,
    remedy: `Give it from: 'now'; or, if the ending waits for it, raise the flow's version and give it since: ${version + 1}.`,
  };
}

/** A join is weighed only when a part arrives, so dropping a part strands a saga as surely as adding one. */
function* triggerChanges(old: Member, now: Member, flow: Flow): Generator<Change> {
  const thresholds = [old, now].flatMap((handler) => partsOf(handler).map(({ since }) => since));
  const versions = [flow.version, ...thresholds.map((since) => since - 1).toSorted((a, b) => b - a)];
  const version = versions.find(
    (any) => any >= 1 && any <= flow.version && awaited(old, any) !== awaited(now, any),
  );
  if (version === undefined || old.retired) return;
  yield {
    rule: 'trigger-changed',
    // Sagas older than the version being replaced have usually ended.
    severity: version === flow.version ? 'error' : 'warning',
    message: `For sagas of version ${version}, ${old.id} waited for ${awaited(old, version)}, and now for ${awaited(now, version)}. One caught in between would hang until its deadline.`,
    remedy: `Keep what those sagas wait for: raise the flow's version, and add events with since(${flow.version + 1}, …); or deploy it only when none is in flight.`,
  };
}

function partsOf({ triggers, since: floor = 1 }: Member): { event: string; since: number }[] {
  return triggers.map(({ event, since = 1 }) => ({ event, since: Math.max(since, floor) }));
}

function awaited(handler: Member, version: number): string {
  const parts = partsOf(handler).filter(({ since }) => since <= version);
  return (
    parts
      .map(({ event }) => event)
      .toSorted()
      .join(' and ') || 'nothing'
  );
}

function* unwindingChanges(old: Member, now: Member, earlier: System): Generator<Change> {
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
      severity: emitters.length > 0 && emitters.every(({ retired }) => retired) ? 'warning' : 'error',
      message: `${old.id} no longer acts on ${event}. A saga unwinding through it would hang until its deadline.`,
      remedy: `Keep listening until nothing emits it and those sagas have ended; or ${DRAIN}.`,
    };
  }
}
