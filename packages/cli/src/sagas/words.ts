import type { SagaView } from '@quadrille/core/internal/observe';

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
