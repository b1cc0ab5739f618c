import { holdupsOf, type SagaView } from '@quadrille/core/internal/observe';
import type { Saga } from '../api/shapes.ts';
import { branchOf, nameOf } from '../asks.ts';

const SHOWN_BRANCHES = 5;

/** Of many branches, those that tell why the saga stands as it does, or else the first. Undefined means all. */
export function branchesToShow(saga: SagaView, wanted: number | undefined): Saga['branches'] {
  const branchesOf = (asks: Iterable<string>): number[] => [
    ...new Set([...asks].flatMap((ask) => branchOf(ask) ?? [])),
  ];
  const all = branchesOf(saga.asks.keys());
  if (wanted !== undefined) return { total: all.length, shown: [wanted] };
  if (all.length <= SHOWN_BRANCHES) return undefined;
  const holdups = holdupsOf(saga);
  const telling = branchesOf([
    ...holdups.flatMap(({ asks = [] }) => asks.slice(0, 1)),
    ...[...saga.asks].flatMap(([ask, standing]) => (standing === 'refused' ? ask : [])),
    ...holdups.flatMap(({ asks = [] }) => asks),
    ...saga.asks.keys(),
  ]);
  return { total: all.length, shown: telling.slice(0, SHOWN_BRANCHES).toSorted((a, b) => a - b) };
}

export function countAsks({ asks }: SagaView): Saga['asks'] {
  const byName = new Map<string, Saga['asks'][number]['counts']>();
  for (const [ask, standing] of asks) {
    const counts = byName.get(nameOf(ask));
    byName.set(nameOf(ask), { ...counts, [standing]: (counts?.[standing] ?? 0) + 1 });
  }
  return [...byName].map(([name, counts]) => ({ name, counts }));
}
