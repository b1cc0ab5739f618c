import { build, type Sketch } from './sketch.ts';

/** One step, then parallel branches. Every step can refuse, wait and call out, and unwinds its branch in reverse. */
export function branching(branches: number, length: number): Sketch {
  const steps: Sketch['steps'] = { open: { on: 'started', refuses: true, effect: true } };
  const complete = [];
  const cancel = ['open.failed'];
  for (let branch = 1; branch <= branches; branch++) {
    const nameAt = (place: number) => (place === 0 ? 'open' : `b${branch}s${place}`);
    for (let place = 1; place <= length; place++) {
      const undoOn = place < length ? [`${nameAt(place + 1)}.failed`, `${nameAt(place + 1)}.undone`] : [];
      steps[nameAt(place)] = { on: `${nameAt(place - 1)}.done`, refuses: true, effect: true, undoOn };
    }
    complete.push(`${nameAt(length)}.done`);
    cancel.push(`${nameAt(1)}.failed`, `${nameAt(1)}.undone`);
  }
  return { steps, complete, cancel };
}

export const TEN_STEPS = branching(3, 3);

/** For timing: `quadrille check packages/cli/test/check/large-flows.ts`. */
export const { participants } = build(TEN_STEPS);
