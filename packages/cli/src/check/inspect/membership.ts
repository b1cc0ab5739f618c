import { servedRemoval } from '../plans/changes.ts';
import {
  eventOf,
  type Flow,
  type Handler,
  type Member,
  type System,
  takesPartAt,
  triggersOf,
} from '../system.ts';
import type { Change } from './changes.ts';

// What it does to sagas in flight when a handler comes or goes.

/** A rename keeps the stored name, and so keeps the handler. */
export function isSame(a: Handler, b: Handler): boolean {
  return a.participant === b.participant && a.storedAs === b.storedAs;
}

/** Whether one looks like a copy of the other, under another name or in another participant. */
function isAlike(a: Handler, b: Handler): boolean {
  if (a.flow?.name !== b.flow?.name) return false;
  if (!a.flow) return triggersOf(a).join() === triggersOf(b).join();
  return eventOf(a, 'success') === eventOf(b, 'success');
}

function isAwaited({ outputs }: Member, { origins, steps }: Flow): boolean {
  const awaited = [...origins, ...steps].flatMap(({ triggers, commit }) => [
    ...triggers,
    ...(commit?.on ?? []),
  ]);
  return outputs.some(
    ({ event, role }) => role === 'refusal' || awaited.some((part) => part.event === event),
  );
}

function renaming(old: Handler, newcomers: readonly Handler[]): string {
  const heir = newcomers.find((each) => each.participant === old.participant && isAlike(each, old));
  return heir
    ? `If ${heir.id} is its new name, give that storedAs: '${old.storedAs}'. Otherwise keep`
    : 'Keep';
}

export function removal(
  old: Member,
  flow: Flow,
  successor: Flow | undefined,
  newcomers: readonly Member[],
): Change {
  const rule = 'handler-removed';
  if (flow.origins.includes(old)) {
    const message = `The origin ${old.id} is gone, and its database holds the sagas in flight and their deadlines.`;
    return { rule, message, remedy: `Keep it until its last saga has ended.` };
  }
  const message = `${old.id} is gone. What it did for sagas in flight would never be undone or confirmed.`;
  if (old.retired || (old.until ?? Infinity) <= flow.version) {
    const sagas = old.retired ? 'It was retired' : `It was only for versions before ${old.until}`;
    return {
      rule,
      severity: 'warning',
      message,
      remedy: `${sagas}: make sure that its last saga has ended.`,
    };
  }
  if (old.serves) return { rule, message, ...servedRemoval(old, flow, successor, renaming(old, newcomers)) };
  const next = flow.version + 1;
  const ending =
    isAwaited(old, flow) || old.phase
      ? `it with until: ${next}, and raise the flow's version to ${next}. Give the step that takes its place since: ${next}; if none does, wrap its event in until(${next}, …) wherever it is awaited`
      : 'it, marked "retired"';
  return {
    rule,
    message,
    remedy: `${renaming(old, newcomers)} ${ending}. Remove it once its last saga has ended.`,
  };
}

export function* addition(step: Member, earlier: Flow, next: Flow): Generator<Change> {
  const rule = 'handler-added';
  if (step.serves || step.retired) return;
  const version = earlier.version + 1;
  const isOld = (other: Member): boolean => earlier.steps.some((any) => isSame(any, other));
  // A fallback emits the same success too, but follows another event.
  const twin = next.steps.find(
    (other) =>
      isOld(other) &&
      !other.retired &&
      isAlike(other, step) &&
      triggersOf(other).join() === triggersOf(step).join() &&
      takesPartAt(other, Math.max(step.since ?? 1, earlier.version)),
  );
  if (twin) {
    const first = Math.max(step.since ?? 1, version);
    yield {
      rule,
      message: `${step.id} is new, and has the same trigger and success as ${twin.id}. Both would act for one saga.`,
      remedy: `To replace it, raise the flow's version to ${first}, and give ${twin.id} until: ${first} and ${step.id} since: ${first}.`,
    };
  } else if (step.from !== 'now' && (step.since ?? 0) <= earlier.version) {
    const gone = earlier.steps.find(
      (old) =>
        old.participant === step.participant &&
        isAlike(old, step) &&
        !next.steps.some((any) => isSame(any, old)),
    );
    const give = gone
      ? `If it is ${gone.id} renamed, give it storedAs: '${gone.storedAs}'. Otherwise give`
      : 'Give';
    yield {
      rule,
      message: `${step.id} is new, but would run for sagas that began without it, even those that have ended.`,
      remedy:
        isAwaited(step, next) || step.phase
          ? `${give} it since: ${version}, and raise the flow's version to ${version}. Where its events are newly awaited, wrap them in since(${version}, …).`
          : `${give} it from: 'now'.`,
    };
  }
}

/** No saga waits for a reaction, so losing one is only a warning. */
export function removedReactions(earlier: System, next: System): (Change & { subject: string })[] {
  const newcomers = next.handlers.filter((now) => !earlier.handlers.some((old) => isSame(old, now)));
  return earlier.handlers
    .filter(({ flow, retired }) => !flow && !retired)
    .filter(({ participant }) => next.participants.some(({ name }) => name === participant))
    .filter((old) => !next.handlers.some((now) => isSame(old, now)))
    .map((old) => ({
      rule: 'handler-removed',
      subject: old.id,
      message: `${old.id} is gone. Its retries and calls would never finish.`,
      remedy: `${renaming(old, newcomers)} it, marked "retired", for one release.`,
    }));
}
