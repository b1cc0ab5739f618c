import { type holdupsOf, isStuck, type SagaView } from '@quadrille/core/internal/observe';

type Holdup = ReturnType<typeof holdupsOf>[number];

const NAMED_ASKS = 3;
/** An origin does this work on an ask's answer, and not for that ask. */
const AFTER_AN_ANSWER: readonly Holdup['work'][] = ['advance', 'complete', 'cancel', 'deadline'];

export const PHASES: Record<NonNullable<SagaView['phase']>, string> = {
  unwinding: 'unwinding',
  'at-the-pivot': 'at the pivot',
  'asked-the-pivot': 'the pivot was asked to halt',
  'past-the-pivot': 'past the pivot',
};

/** Such as ` for held/0, held/1, held/2 and 997 more`. Empty if there are none. */
export function forAsks(asks: readonly string[] = [], work?: Holdup['work']): string {
  const word = AFTER_AN_ANSWER.includes(work) ? 'after' : 'for';
  const more = asks.length > NAMED_ASKS ? ` and ${asks.length - NAMED_ASKS} more` : '';
  return asks.length > 0 ? ` ${word} ${asks.slice(0, NAMED_ASKS).join(', ')}${more}` : '';
}

/** The asks whose undos cannot start until those that are owed have been answered. */
export function heldUpIn({ asks }: SagaView): string[] {
  return [...asks].flatMap(([ask, standing]) => (standing === 'held-up' ? ask : []));
}

/** A deadline that is yet to come says little, beside a step that the saga waits for. */
export function worthTelling(holdups: readonly Holdup[]): Holdup[] {
  return holdups.filter(
    (holdup) => holdup.work !== 'deadline' || holdups.length === 1 || isStuck(holdup, Date.now()),
  );
}

type Debtor = Pick<Holdup, 'owes' | 'work'>;

/** An event, or what a step owes that may emit none. */
export function owedBy({ owes, work }: Debtor): string | undefined {
  if (work === 'confirm') return 'a confirm';
  if (work === 'answer') return 'word of whether it ran';
  return work === 'find-out' ? 'word of whether its call took effect' : owes;
}
