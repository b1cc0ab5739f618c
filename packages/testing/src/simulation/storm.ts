import type { HandlerModel } from '@quadrille/core/internal/flows';
import { sitesOf } from '../scratch/asks.ts';
import { seeded } from '../scratch/virtual.ts';
import { type Fault, isSameJob, type JobName, type Move, type MoveOf, type Trouble } from './moves.ts';
import type { Run } from './run.ts';
import { jobsIn } from './service.ts';

const MOVES = 60;
const MOVES_PER_ACTION = 60;
/** The chance of each kind of trouble in a move that it could strike. */
const CHANCES: Record<Trouble, number> = {
  duplicates: 0.04,
  resends: 0.04,
  crashes: 0.08,
  failures: 0.1,
  timeouts: 0.5,
  deadlines: 0.01,
  cancels: 0.015,
};
/** Runs that each leave some kinds out reach further than runs that all have everything. */
const KIND_IS_ON = 0.7;
const SLOW_WEIGHT = 0.1;
const DECISIVE = 30;
/** The chance that work stops part of the way, so that other work gets in. More so if two instances have it in hand. */
const INTERRUPTED = { usual: 0.15, contested: 0.7 };
/** An instance is likelier to freeze or stall with a claimed task in hand, which makes the closest race. */
const FREEZE_FACTOR = { event: 0.15, task: 2 };
const STALL_FACTOR = 3;
/** The chance that a frozen instance thaws: in any move, at a wait, and in the middle of its peer's task. */
const THAWS = { busy: 0.02, idle: 0.1, contested: 0.5 };
const MOST_TURNS = 3;

/** Picks each move of a run by its seed. */
export class Storm {
  readonly #run: Run;
  readonly #random: () => number;
  readonly #troubles: readonly Trouble[];
  /** It lags, so that its events pile up and arrive in odd orders. */
  readonly #slow: string | undefined;
  readonly #outsideLags: boolean;
  /** It fails again and again, so that retries queue, run out and are overtaken. */
  readonly #sick: string | undefined;
  /** A plan takes many moves, and at the usual rate of cancellations few sagas would reach its end. */
  readonly #spared: number;

  constructor(run: Run, seed: number, allowed: readonly Trouble[]) {
    this.#run = run;
    this.#random = seeded(seed, 'storm');
    this.#troubles = allowed.filter(() => this.#chance(KIND_IS_ON));
    this.#spared = 1 / (1 + run.system.running.flatMap(({ definition }) => sitesOf(definition)).length);
    const names = run.system.running.map(({ name }) => name);
    this.#slow = this.#pick(names);
    this.#outsideLags = this.#chance(0.5);
    this.#sick = this.#troubles.includes('failures') && this.#chance(0.4) ? this.#pick(names) : undefined;
  }

  async blow(): Promise<void> {
    const run = this.#run;
    for (let left = MOVES + MOVES_PER_ACTION * run.actions.length; left > 0 && !run.hasFailed; left--) {
      const move = await this.#choose(run.options());
      if (!move) return;
      await run.make(move);
    }
  }

  async #choose(all: readonly Move[]): Promise<Move | undefined> {
    const thaw = this.#pick(all.filter(({ kind }) => kind === 'thaw'));
    const options = all.filter(({ kind }) => kind !== 'thaw');
    if (thaw && this.#chance(THAWS[this.#occasion(thaw, options)])) return thaw;
    if (options.length === 0) return (await this.#run.nextWait()) ?? thaw;
    if (this.#chance(0.04)) return { kind: 'wait', milliseconds: 1 + Math.floor(this.#random() * 1500) };
    const intrusion = this.#intrusion();
    if (intrusion) return intrusion;

    const brisk = options.filter((move) => !this.#lags(move));
    const move = this.#pick(brisk.length === 0 || this.#chance(SLOW_WEIGHT) ? options : brisk);
    const stall =
      move &&
      this.#strikes('deadlines', this.#isDecisive(move) ? DECISIVE : this.#spared) &&
      this.#pick(this.#limits());
    if (stall) return { kind: 'wait', milliseconds: stall };
    if (move?.kind === 'work') return this.#troubled(move);
    if (!move) return undefined;
    const crash = move.kind === 'relay' ? 'crash-after-publish' : 'crash-before-commit';
    return { instance: this.#anyInstance(), ...move, fault: this.#strikes('crashes') ? crash : undefined };
  }

  #occasion(thaw: Move, options: readonly Move[]): keyof typeof THAWS {
    const { services } = this.#run.system;
    const peers = thaw.kind === 'thaw' ? services.get(thaw.participant)?.awake() : undefined;
    const isFrozen = peers?.every(({ number }) => number !== thaw.instance);
    const hasTask = peers?.some(({ turns }) => turns.flatMap(jobsIn).some(({ kind }) => kind !== 'event'));
    return isFrozen && hasTask ? 'contested' : options.length > 0 ? 'busy' : 'idle';
  }

  async #troubled(move: MoveOf<'work'>): Promise<Move> {
    const { participant, instance, jobs } = move;
    const service = this.#run.system.services.get(participant);
    const isTask = jobs[0]?.kind !== 'event' && jobs[0]?.kind !== 'deadline';
    const holders = service?.instances.filter(({ driven }) =>
      driven.turns.flatMap(jobsIn).some((held) => jobs.some((job) => isSameJob(held, job))),
    );
    const isContested = (holders?.length ?? 0) > 1;
    if (service && service.instances.length > 1 && !isContested) {
      if (this.#strikes('crashes', FREEZE_FACTOR[isTask ? 'task' : 'event']))
        return { kind: 'freeze', participant, instance, turns: this.#upTo(MOST_TURNS) };
      // The next thing to fall due is likely to be the end of this claim.
      const dueIn = isTask && this.#strikes('crashes', STALL_FACTOR) && (await service.front.driven.dueIn());
      if (dueIn && dueIn > 0 && dueIn < Infinity) return { kind: 'wait', milliseconds: Math.ceil(dueIn) + 1 };
    }
    // A request that is held up may run out of time.
    const mayStop = !isRequest(jobs[0]) || this.#troubles.includes('timeouts');
    const stops = mayStop && this.#chance(INTERRUPTED[isContested ? 'contested' : 'usual']);
    const turns = stops ? (isRequest(jobs[0]) ? 1 + this.#upTo(1) : 0) : undefined;
    return { ...move, jobs: this.#company(move), fault: this.#faultIn(move), turns };
  }

  #upTo(most: number): number {
    return Math.floor(this.#random() * (most + 1));
  }

  #anyInstance(): number {
    return 1 + this.#upTo(this.#run.system.deployment.instances - 1);
  }

  #lags(move: Move): boolean {
    if (move.kind === 'work') return move.participant === this.#slow;
    return move.kind === 'chore' && this.#outsideLags && !this.#run.actions.includes(move.name);
  }

  /** It could complete a saga, pass its pivot or answer a wait, which is when a deadline makes the closest race. */
  #isDecisive(move: Move): boolean {
    if (move.kind === 'chore') return !this.#run.actions.includes(move.name);
    const event = move.kind === 'work' ? move.jobs[0]?.event : undefined;
    return this.#handlers().some(
      ({ workFor, phase, triggers, emits }) =>
        ['complete', 'commit'].includes(workFor(event ?? '')) ||
        (phase === 'pivot' && [...triggers.map((each) => each.event), ...emits].includes(event ?? '')),
    );
  }

  #handlers(): HandlerModel[] {
    return this.#run.system.running.flatMap(({ handlers }) => handlers);
  }

  /** A stall this long makes a deadline, a timeout or a reminder race the events that are on their way. */
  #limits(): number[] {
    const asks = this.#run.system.running.flatMap(({ definition }) => sitesOf(definition));
    return [
      ...this.#handlers().flatMap((each) => each.deadlineMs ?? (each.timeoutMs || [])),
      ...this.#handlers().flatMap(({ remindAfterMs = [] }) => remindAfterMs.filter(Boolean)),
      ...asks.flatMap(({ timeoutMs }) => timeoutMs || []),
    ];
  }

  #intrusion(): Move | undefined {
    const trouble = (['duplicates', 'resends', 'cancels'] as const).find((each) =>
      this.#strikes(each, each === 'cancels' ? this.#spared : 1),
    );
    const record = trouble && this.#pick(this.#run.system.events.slice(-20));
    if (!record) return undefined;
    const [event, sagaId] = [record.topic, String(record.key)];
    if (trouble === 'cancels') {
      const fault = this.#strikes('crashes') ? 'crash-after-commit' : undefined;
      return {
        kind: 'cancel',
        flow: String(record.headers.ce_flow),
        sagaId,
        fault,
        instance: this.#anyInstance(),
      };
    }
    // Outside a flow, an event under a new id is a new event.
    const ofFlow = this.#handlers().some((each) => each.flow && each.emits.includes(event));
    return trouble === 'duplicates' || ofFlow
      ? {
          kind: 'repeat',
          event,
          sagaId,
          ask: record.headers.ce_ask?.toString(),
          newId: trouble === 'resends',
        }
      : undefined;
  }

  /** The job, with most of the events that could arrive in the same fetch and share its transaction. */
  #company({ participant, instance, jobs }: MoveOf<'work'>): readonly JobName[] {
    if (!this.#run.system.deployment.groupCommit || jobs[0]?.kind !== 'event') return jobs;
    const service = this.#run.system.services.get(participant);
    const arriving = service?.awake(instance)[0]?.deliverable ?? [];
    const sociable = arriving.flatMap((delivery) => service?.jobsOf(delivery)[0] ?? []);
    const group = [...jobs];
    const shuffled = sociable
      .map((job) => ({ job, rank: this.#random() }))
      .toSorted((a, b) => a.rank - b.rank);
    for (const { job } of shuffled) {
      if (!group.some(({ sagaId }) => sagaId === job.sagaId) && this.#chance(0.85)) group.push(job);
    }
    return group;
  }

  #faultIn({ participant, jobs: [job] }: MoveOf<'work'>): Fault | undefined {
    const outside = isRequest(job);
    if (outside && this.#strikes('timeouts'))
      return this.#pick(['lost-request', 'lost-reply', 'late-request']);
    if (this.#strikes('crashes') || (outside && this.#strikes('crashes'))) {
      const answers: Fault[] = outside
        ? ['crash-before-answer', 'crash-before-answer', 'crash-after-answer']
        : [];
      return this.#pick(['crash-before-commit', 'crash-after-commit', ...answers]);
    }
    const fails = participant === this.#sick ? this.#chance(0.6) : this.#strikes('failures');
    return fails ? this.#pick(['error', 'error', 'outage']) : undefined;
  }

  #strikes(trouble: Trouble, factor = 1): boolean {
    return this.#troubles.includes(trouble) && this.#chance(CHANCES[trouble] * factor);
  }

  #chance(probability: number): boolean {
    return this.#random() < probability;
  }

  #pick<const Item>(items: readonly Item[]): Item | undefined {
    return items[Math.floor(this.#random() * items.length)];
  }
}

function isRequest(job: JobName | undefined): boolean {
  return job?.kind === 'call' || job?.kind === 'reverse';
}
