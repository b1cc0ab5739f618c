import type { Finding } from '../finding.ts';
import type { Flow, Member, System } from '../system.ts';

/** Reminders and early answers whose times do not fit their saga's. Neither changes what a saga can do. */
export function waitMistakes({ flows }: System): Finding[] {
  return flows.flatMap((flow) => flow.steps.flatMap((step) => [...mistakesOf(flow, step)]));
}

function* mistakesOf({ name, origins: [origin] }: Flow, step: Member): Generator<Finding> {
  const { id, phase, serves, remindAfterMs = [], keepAnswersMs = Infinity } = step;
  if (origin?.deadlineMs === undefined) return;
  const about = { severity: 'warning', flow: name, subject: id } as const;

  // No deadline ends a wait at or after the pivot.
  const deadlineMs = phase ? Infinity : origin.deadlineMs;
  const asks = origin.outline?.filter(({ command }) => command.name === serves) ?? [];
  const timeoutMs = asks.length > 0 ? Math.max(...asks.map((ask) => ask.timeoutMs ?? Infinity)) : Infinity;
  if (remindAfterMs.some((afterMs) => afterMs >= Math.min(deadlineMs, timeoutMs))) {
    const limit = timeoutMs < deadlineMs ? "its ask's timeout" : "the saga's deadline";
    yield {
      ...about,
      rule: 'never-reminds',
      message: `${id} has a reminder that is no shorter than ${limit}, so the wait would be over by then.`,
      remedy: `Shorten "remind.after", or lengthen ${limit}.`,
    };
  }
  if (keepAnswersMs < origin.deadlineMs) {
    yield {
      ...about,
      rule: 'answer-expires',
      message: `${id} keeps an early answer for less than the saga's deadline, so it could drop one and then wait for it.`,
      remedy: `Make "early.keepFor" at least the deadline of ${origin.id}.`,
    };
  }
}
