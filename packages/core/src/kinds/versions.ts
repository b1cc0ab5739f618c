import type { HandlerModel } from './model.ts';

/** The flow versions at which a step starts or stops, or waits for something else. An origin goes by its own version. */
export function changesOf(model: HandlerModel): number[] {
  const marks = model.deadlineMs === undefined ? [model, ...model.triggers] : [];
  return [...new Set(marks.flatMap(({ since, until }) => [since ?? [], until ?? []].flat()))];
}

/** The highest flow version that its declaration speaks of. Zero outside every flow. */
export function latestVersionOf(model: HandlerModel): number {
  return Math.max(model.flow?.version ?? 0, ...changesOf(model));
}
