import type { Member } from '../system.ts';

export type Plan = NonNullable<Member['orchestration']>['plans'][number];
export type PlannedAsk = NonNullable<ReturnType<Plan['asks']['get']>>;
export type Cue = Parameters<Plan['turns']>[1];
export type Turn = ReturnType<Plan['turns']>[number];
export type Answer = Exclude<Cue, string>['answer'];

/** The ask that an identity such as `held/1` is of. */
export function askNamed({ asks }: Plan, id: string): PlannedAsk {
  return asks.get(id.split('/')[0] ?? '') as PlannedAsk;
}
