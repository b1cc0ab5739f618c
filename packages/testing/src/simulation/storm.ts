import { type HandlerModel, isOutside, JOURNAL_TOPIC, modelOf } from '@quadrille/core/internal';
import { seeded } from '../scratch/virtual.ts';
import type { Fault, JobName, Move, MoveOf, Trouble } from './moves.ts';
import type { Run } from './run.ts';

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

/** Picks each move of a run by its seed. */
export class Storm {
  readonly #run: Run;
  readonly #random: () => number;
  readonly #troubles: readonly Trouble[];
  readonly #groupCommit: boolean;
  /** It lags, so that its events pile up and arrive in odd orders. */
  readonly #slow: string | undefined;
  readonly #outsideLags: boolean;
  /** It fails again and again, so that retries queue, run out and are overtaken. */
  readonly #sick: string | undefined;

  constructor(run: Run, seed: number, allowed: readonly Trouble[], groupCommit: boolean) {
    this.#run = run;
    this.#random = seeded(seed, 'storm');
    this.#troubles = allowed.filter(() => this.#chance(KIND_IS_ON));
    this.#groupCommit = groupCommit;
    const names = run.system.running.map(({ name }) => name);
    this.#slow = this.#pick(names);
    this.#outsideLags = this.#chance(0.5);
    this.#sick = this.#troubles.includes('failures') && this.#chance(0.4) ? this.#pick(names) : undefined;
  }

  async blow(): Promise<void> {
    const run = this.#run;
    for (let left = MOVES + MOVES_PER_ACTION * run.actions.length; left > 0 && !run.hasFailed; left--) {
      const move = this.#choose(await run.options());
      if (!move) return;
      await run.make(move);
    }
  }

  #choose(options: readonly Move[]): Move | undefined {
    if (options.length === 0) return this.#run.nextTimer();
    if (this.#chance(0.04)) return { kind: 'wait', milliseconds: 1 + Math.floor(this.#random() * 1500) };
    const intrusion = this.#intrusion();
    if (intrusion) return intrusion;

    const brisk = options.filter((move) => !this.#lags(move));
    const move = this.#pick(brisk.length === 0 || this.#chance(SLOW_WEIGHT) ? options : brisk);
    const stall =
      move && this.#strikes('deadlines', this.#isDecisive(move) ? DECISIVE : 1) && this.#pick(this.#limits());
    if (stall) return { kind: 'wait', milliseconds: stall };
    if (move?.kind === 'work') return { ...move, jobs: this.#company(move), fault: this.#faultIn(move) };
    if (!move || !this.#strikes('crashes')) return move;
    return { ...move, fault: move.kind === 'relay' ? 'crash-after-publish' : 'crash-before-commit' };
  }

  #lags(move: Move): boolean {
    if (move.kind === 'work') return move.participant === this.#slow;
    return move.kind === 'chore' && this.#outsideLags && !this.#run.actions.includes(move.name);
  }

  /** It could complete a saga or answer a wait, which is when a deadline makes the closest race. */
  #isDecisive(move: Move): boolean {
    if (move.kind === 'chore') return !this.#run.actions.includes(move.name);
    const event = move.kind === 'work' ? move.jobs[0]?.event : undefined;
    return this.#handlers().some((each) => each.workFor(event ?? '') === 'complete');
  }

  #handlers(): HandlerModel[] {
    const definitions = this.#run.system.running.map(({ engine }) => engine.setup.definition);
    return definitions.flatMap(({ handlers }) =>
      [...handlers.values()].map(({ declaration }) => modelOf(declaration)),
    );
  }

  /** A stall this long makes a deadline or a timeout race the events that are on their way. */
  #limits(): number[] {
    return this.#handlers().flatMap((each) => each.deadlineMs ?? (each.timeoutMs || []));
  }

  #intrusion(): Move | undefined {
    const trouble = (['duplicates', 'resends', 'cancels'] as const).find((each) => this.#strikes(each));
    const { log } = this.#run.system;
    const record =
      trouble && this.#pick(log.history.filter(({ topic }) => topic !== JOURNAL_TOPIC).slice(-20));
    if (!record) return undefined;
    const [event, sagaId] = [record.topic, String(record.key)];
    if (trouble === 'cancels') {
      const fault = this.#strikes('crashes') ? 'crash-after-commit' : undefined;
      return { kind: 'cancel', flow: String(record.headers.ce_flow), sagaId, fault };
    }
    // Outside a flow, an event under a new id is a new event.
    const ofFlow = this.#handlers().some((each) => each.flow && each.emits.includes(event));
    return trouble === 'duplicates' || ofFlow
      ? { kind: 'repeat', event, sagaId, newId: trouble === 'resends' }
      : undefined;
  }

  /** The job, with most of those that could share its transaction. */
  #company({ participant, jobs }: MoveOf<'work'>): readonly JobName[] {
    const ready = this.#run.system.instances.get(participant)?.ready ?? [];
    const sociable = ready.filter(({ job, alone }) => !alone && !isOutside(job)).map(({ name }) => name);
    if (!this.#groupCommit || !jobs.every((job) => sociable.includes(job))) return jobs;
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
    const outside = job?.kind === 'call' || job?.kind === 'reverse';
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
