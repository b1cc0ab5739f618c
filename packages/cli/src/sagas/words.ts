import type { holdupsOf, SagaView } from '@quadrille/core/internal/observe';

const NAMED_ASKS = 3;

export const PHASES: Record<NonNullable<SagaView['phase']>, string> = {
  unwinding: 'unwinding',
  'at-the-pivot': 'at the pivot',
  'asked-the-pivot': 'the pivot was asked to halt',
  'past-the-pivot': 'past the pivot',
};

/** Such as ` for held/0, held/1, held/2 and 997 more`. Empty if there are none. */
export function forAsks(asks: readonly string[] = []): string {
  const more = asks.length > NAMED_ASKS ? ` and ${asks.length - NAMED_ASKS} more` : '';
  return asks.length > 0 ? ` for ${asks.slice(0, NAMED_ASKS).join(', ')}${more}` : '';
}

/** The asks whose undos cannot start until those that are owed have been answered. */
export function heldUpIn({ asks }: SagaView): string[] {
  return [...asks].flatMap(([ask, standing]) => (standing === 'held-up' ? ask : []));
}

type Debtor = Pick<ReturnType<typeof holdupsOf>[number], 'owes' | 'work'>;

/** An event, or what a step of an unwinding saga has yet to tell. */
export function owedBy({ owes, work }: Debtor): string | undefined {
  if (work === 'answer') return 'word of whether it ran';
  return work === 'find-out' ? 'word of whether its call took effect' : owes;
}
