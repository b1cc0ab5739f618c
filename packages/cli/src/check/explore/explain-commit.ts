import type { Move } from '../finding.ts';
import { awaitedAt, eventOf, type Member, takesPartAt } from '../system.ts';
import type { Explanation } from './explain.ts';
import type { Scenario } from './scenarios.ts';

const BROKEN = { severity: 'error', breaks: 'G9' } as const;

export function aboutPivot(
  rule: 'commit-too-early' | 'cancelled-after-pivot',
  step: Member,
  origin: Member,
): Explanation {
  if (rule === 'commit-too-early') {
    return {
      ...BROKEN,
      message: `${step.id} can refuse, but the go-ahead does not wait for it to succeed.`,
      remedy: `Run it before the go-ahead, and make commit.on of ${origin.id} wait for ${eventOf(step, 'success')}, with all(); or remove its refusal, and have it throw until it can succeed.`,
    };
  }
  return {
    ...BROKEN,
    message: `A saga can be cancelled though ${step.id}, which is never undone, has taken effect.`,
    remedy:
      step.phase === 'pivot'
        ? `Trigger it by the go-ahead, ${origin.commit?.emits}, and let commit.refusal of ${origin.id} be an event that only its refusal emits.`
        : `Trigger it by the pivot's success, or by that of a step after the pivot.`,
  };
}

/** A saga that has had its go-ahead has no deadline, so one that comes to rest stays there. */
export function aboutHanging(
  origin: Member,
  { setting, steps }: Scenario,
  moves: readonly Move[],
): Explanation {
  const { flowVersion } = setting;
  const hasCome = (event: string | undefined): boolean => moves.some(({ emits }) => event && emits === event);
  const message = 'A saga can hang for ever after its go-ahead, which suspends the deadline.';
  const refusal = steps.map((step) => eventOf(step, 'refusal')).find(hasCome);
  if (refusal) {
    return {
      ...BROKEN,
      message: `${message} The origin never learns that the pivot refused.`,
      remedy: `Make ${refusal} the commit.refusal of ${origin.id}.`,
    };
  }
  const missing = awaitedAt(origin.triggers, flowVersion).filter((event) => !hasCome(event));
  if (missing.length === 0) {
    return {
      ...BROKEN,
      message: `${message} All that completion waits for can come before it.`,
      remedy: `Make complete.on of ${origin.id} wait for the pivot, or for a step after it.`,
    };
  }
  const skipping = steps
    .filter((step) => step.retired || !takesPartAt(step, flowVersion))
    .map(({ id }) => id);
  return {
    ...BROKEN,
    message: `${message} Completion waits for ${missing.join(' and ')}.`,
    remedy: [
      'Make every event on the way to it follow from the go-ahead and the successes after it.',
      ...(skipping.length > 0
        ? [`Sagas of version ${flowVersion} must not wait for ${skipping.join(', ')}.`]
        : []),
    ].join(' '),
  };
}
