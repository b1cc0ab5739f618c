import type { PlanHandler } from '../../../declare/definition.ts';
import type { EventType } from '../../../declare/event.ts';
import type { PlanCancellation } from '../../../declare/orchestration.ts';
import type { PlanParts } from '../../../declare/plan.ts';
import {
  decidePlan,
  phaseAfterCancel,
  type PlanDecision,
  type PlanInput,
} from '../../../kinds/plan/decide.ts';
import { type Ask, idOf, placesOf } from '../../../kinds/plan/places.ts';
import { BEGUN, type PlanState } from '../../../kinds/plan/state.ts';
import { merged } from '../../../merged.ts';
import { type Stored, toStored } from '../../../store/schemas.ts';
import { encode } from '../../../wire/avro.ts';
import { type Job, type Failure } from '../../job.ts';
import { isUnreadable } from '../../unit/failure.ts';
import { ENDING_UNKNOWN, holdOn } from '../../unit/standing.ts';
import type { Unit } from '../../unit/unit.ts';
import { type Action, type Invocation, permanently } from '../action.ts';
import { DEADLINE, end, lineageOf, type Saga, save, UNKNOWN } from '../ending.ts';
import { Functions } from './functions.ts';
import { type PartName, Parts } from './parts.ts';

/** The `detail` column of a running plan's row. */
export interface PlanDetail {
  /** Its start event, until its first move. */
  readonly start?: { readonly id: string; readonly data: Stored };
  readonly plan?: PlanState;
  /** As it was when the saga began. A later release may declare another. */
  readonly deadlineMs?: number;
  /** The first cause of its unwinding. */
  readonly cancellation?: PlanCancellation;
  /** The row's `deadline`, where a timeout has brought it forward. */
  readonly wakeAt?: number;
  /** A person has said that it had not ended, where retention kept a recovery from telling. */
  readonly isVouchedFor?: boolean;
}

/** How long a step has to answer again after a restore, however little of its timeout is left. */
const ANSWER_AGAIN_MS = 60_000;

/** One transaction of one saga's plan: an input, the decision about it, and the rows that follow. */
export class Move<Tx> {
  readonly #unit: Unit<Tx>;
  readonly #handler: PlanHandler;
  readonly #job: Job;
  readonly #saga: Saga<PlanDetail>;
  readonly #plan: PlanParts;
  readonly #parts: Parts<Tx>;
  readonly #functions: Functions<Tx>;
  #wakeAt: number | undefined;
  #dueBefore = new Map<string, number | null>();

  constructor(unit: Unit<Tx>, handler: PlanHandler, job: Job, saga: Saga<PlanDetail>, plan: PlanParts) {
    this.#unit = unit;
    this.#handler = handler;
    this.#job = job;
    this.#saga = saga;
    this.#plan = plan;
    this.#parts = new Parts(unit, job);
    this.#functions = new Functions(handler.flow, plan, this.#parts, unit.setup.schemas);
    if (!saga.detail?.start) return;
    this.#parts.set('data', 'start', saga.detail.start.data);
    this.#wakeAt = this.#deadlineAt;
  }

  get state(): PlanState {
    const { plan = BEGUN, cancellation } = this.#saga.detail ?? {};
    // A recovery gives a forgotten saga its cancellation before it knows whether the pivot was asked.
    return cancellation ? { ...plan, phase: phaseAfterCancel(this.#plan.steps, plan) } : plan;
  }

  /** The first move after a recovery. */
  async resume(): Promise<Action<Tx>> {
    this.#dueBefore = new Map(await this.#parts.using([], () => this.#parts.all('due')));
    return this.decide({ kind: 'restored' });
  }

  /** For an ending that was taken from the topics, where the plan may not have got to its end here. */
  async adopt(cancellation: PlanCancellation | undefined): Promise<Action<Tx>> {
    if (!cancellation && !this.#job.failure)
      await this.#parts.using([], () => this.#functions.listAll(this.#plan.steps));
    return {
      kind: 'act',
      invoke: await this.ending(cancellation),
      finish: () => (this.#parts.clear(), 'adopt'),
    };
  }

  /** The first move. If it fails under the saga's timer it gets a task of its own, since the deadline needs that timer. */
  async begin(): Promise<Action<Tx>> {
    const [{ tasks }, { flow, sagaStart, detail }] = [this.#unit, this.#saga];
    const action = await this.decide({ kind: 'go' });
    if (action.kind !== 'fail' || this.#job.kind !== 'deadline') return action;
    const finish = (): void => {
      action.finish?.();
      tasks.put(
        tasks.draft(this.#job, 'resume', {
          id: String(detail?.start?.id),
          type: flow.starts.name,
          time: sagaStart,
        }),
      );
    };
    return { kind: 'skip', finish };
  }

  /** Keeps the data of the job's event, or that there is none to be had. */
  async keepData(id: string, event: EventType): Promise<void> {
    const { decoded } = this.#job;
    const kept = await this.#parts.using(this.#likely(), () => this.#parts.get('data', id));
    if (!Array.isArray(kept))
      this.#parts.set('data', id, decoded ? toStored(encode(event, decoded())) : 'unreadable');
  }

  /** The row's one timer serves the deadline and every timeout. Undefined if what set it was answered in time. */
  async overdue(): Promise<PlanCancellation | undefined> {
    const { now } = this.#unit;
    if (this.#deadlineAt <= now) return DEADLINE;
    if (this.#saga.detail?.start) return undefined;
    const timers = await this.#parts.using([], () => this.#parts.all('due'));
    const [first] = timers.filter(([, at]) => at !== null).toSorted(([, a], [, b]) => Number(a) - Number(b));
    if (first && Number(first[1]) <= now)
      return { cause: 'timeout', reason: `"${first[0]}" was not answered in time.` };
    this.#wakeAt = Math.min(this.#deadlineAt, first?.[1] ?? Infinity);
    return undefined;
  }

  /** `cause` is why the saga unwinds, if this input makes it. */
  async decide(input: PlanInput, cause?: PlanCancellation): Promise<Action<Tx>> {
    const { failure } = this.#job;
    const { decision, data } = await this.#parts.using(this.#likely(), () => {
      const made = decidePlan(this.#plan.steps, this.state, input, this.#functions, failure !== undefined);
      return {
        decision: made,
        data: made.sends.map((send) => (send.request === 'ask' ? this.#functions.dataOf(send) : {})),
      };
    });
    if (decision.contradiction) {
      // The database may have gone back unnoticed, and a comparison with the topics will tell.
      const hold = holdOn(this.#unit.standing, this.#job, { sagaStart: Infinity, known: false });
      if (hold) return { kind: 'fail', failure: hold };
      const message = `"${this.#job.envelope?.ask}" ${decision.contradiction}. Run "quadrille check", and see who sent this "${this.#job.envelope?.type}".`;
      return permanently('broken-flow', message);
    }
    const { phase } = decision.state;
    const unwinds = phase === 'unwinding' || phase === 'halting';
    const cancellation = unwinds ? (this.#saga.detail?.cancellation ?? cause ?? UNKNOWN) : undefined;
    const store = (): string => this.#store(input, decision, data, cancellation);
    if (failure) return this.#failing(failure, decision, store);
    if (!decision.ends) return { kind: 'act', finish: store };
    this.#job.reachedEnding = true;
    return {
      kind: 'act',
      invoke: await this.ending(cancellation),
      finish: (result) => {
        const { tasks } = this.#unit;
        this.#parts.clear();
        tasks.removeWhere(
          this.#job,
          'overtaken',
          ({ id, cause: why }) => id !== this.#job.task?.id && !isUnreadable(why),
        );
        return end(this.#unit, this.#job, this.#saga, result, cancellation);
      },
    };
  }

  async ending(cancellation: PlanCancellation | undefined): Promise<Invocation<Tx>> {
    const { complete, cancel } = this.#handler.options;
    if (!cancellation) await this.#parts.using([], () => this.#parts.requireAll());
    const input = cancellation ?? { answers: this.#functions.seen() };
    const { run, runMany } = cancellation ? cancel : complete;
    return {
      input,
      one: (context) => {
        this.#unit.ending = cancellation ? 'cancelled' : 'completed';
        return run(merged(context, input) as never);
      },
      batch: `${this.#handler.name} ${cancellation ? 'cancel' : 'complete'}`,
      many: runMany,
      yields: true,
    };
  }

  get #deadlineAt(): number {
    const { sagaStart, detail } = this.#saga;
    return sagaStart + (detail?.deadlineMs ?? this.#handler.declaration.deadlineMs);
  }

  /** The input is stored all the same. Only a saga that its deadline can still free may give up on the rest, and never on an ending. */
  #failing(failure: Failure, { state }: PlanDecision, store: () => void): Action<Tx> {
    const { tasks } = this.#unit;
    const finish = (): void => {
      store();
      // The dead letter keeps the record, and the plan may not need its data.
      if (isUnreadable(failure.cause)) tasks.put(tasks.draft(this.#job, 'resume', this.#job.envelope));
    };
    const persists = state.phase !== 'forward' || this.#job.reachedEnding;
    return { kind: 'fail', failure: { ...failure, persists }, finish };
  }

  #store(
    input: PlanInput,
    decision: PlanDecision,
    data: readonly unknown[],
    cancellation: PlanCancellation | undefined,
  ): string {
    const [unit, job, saga] = [this.#unit, this.#job, this.#saga];
    const before = saga.detail?.wakeAt ?? this.#deadlineAt;
    const causationId = job.envelope?.id ?? saga.detail?.start?.id;
    let wakeAt = this.#wakeAt ?? before;
    if (input.kind === 'answer' && input.ask.place.timeoutMs !== undefined)
      this.#parts.set('due', idOf(input.ask), null);
    for (const [index, send] of decision.sends.entries()) {
      const { command, recall, timeoutMs } = send.place;
      const isAsk = send.request === 'ask';
      const event = unit.setup.definition.events.get(
        isAsk ? command.asks : String(recall?.asks),
      ) as EventType;
      const lineage = merged(lineageOf(saga, job, cancellation?.reason), { causationId, ask: idOf(send) });
      unit.output.emit(event, job.sagaId, data[index], lineage, true);
      if (!isAsk || timeoutMs === undefined) continue;
      const first = Math.max(this.#dueBefore.get(idOf(send)) ?? Infinity, unit.now + ANSWER_AGAIN_MS);
      const dueAt = Math.min(first, unit.now + timeoutMs);
      this.#parts.set('due', idOf(send), dueAt);
      wakeAt = Math.min(wakeAt, dueAt);
    }
    for (const { each, branch, frame } of decision.branches)
      this.#parts.set('frame', `${each.name}/${branch}`, frame);
    this.#parts.save();

    const { phase } = decision.state;
    save(unit, job, saga, 'running', {
      ...saga.detail,
      start: undefined,
      plan: decision.state,
      cancellation,
      wakeAt,
      ...(job.task?.cause?.kind === ENDING_UNKNOWN && { isVouchedFor: true }),
    });
    if (phase !== 'forward' && (this.state.phase === 'forward' || job.kind === 'deadline'))
      unit.setDeadline(job, null);
    else if (phase === 'forward' && (wakeAt !== before || this.#wakeAt !== undefined))
      unit.setDeadline(job, wakeAt);
    if (phase !== this.state.phase)
      return { forward: 'remember', halting: 'halt', committed: 'commit', unwinding: 'unwind' }[phase];
    return decision.sends.length > 0 ? 'ask' : 'remember';
  }

  #likely(): PartName[] {
    return this.#saga.detail?.start ? [] : likelyParts(this.#plan, this.#job);
  }
}

/** What the functions that follow an answer tend to use. The start's data grows with the branches, so no branch reads it unasked. */
export function likelyParts({ steps }: PlanParts, { envelope }: Job): PartName[] {
  const [name = '', index] = envelope?.ask?.split('/') ?? [];
  const places = [...placesOf(steps).values()];
  const each = places.find((place) => place.name === name)?.each;
  const near = places.filter((place) => place.each === each);
  const ofAsk = (ask: Ask): PartName => `data ${idOf(ask)}`;
  if (!each) return ['data start', ...near.map((place) => ofAsk({ place }))];
  return [
    `frame ${each.name}/${index}`,
    `item ${each.name}/${index}`,
    ...near.map((place) => ofAsk({ place, branch: Number(index) })),
  ];
}
