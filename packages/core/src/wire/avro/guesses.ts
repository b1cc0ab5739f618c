import { TYPE } from './lookalikes.ts';
import type { Shape } from './shape.ts';

/** For each branch, the sets of fields that have been looked into. Trying other branches is not free. */
const examined = new WeakMap<Shape, Set<string>>();

/** Warns, once, of a record that names no branch and fits two. It is not refused, since programs exist that write such. */
export function warnOfGuess(
  taken: Shape,
  value: object,
  others: readonly Shape[],
  fits: (branch: Shape) => boolean,
): void {
  const seen = examined.get(taken) ?? new Set<string>();
  const fields = Object.keys(value).join();
  if (seen.has(fields)) return;
  examined.set(taken, seen.add(fields));
  const rival = others.find((other) => other.kind === 'record' && fits(other));
  if (!rival) return;
  process.emitWarning(
    `A value fits both ${taken.name} and ${rival.name}, and is written as ${taken.name}. Set its "${TYPE}" to the one that it is.`,
    { code: 'QUADRILLE_AMBIGUOUS_BRANCH' },
  );
}
