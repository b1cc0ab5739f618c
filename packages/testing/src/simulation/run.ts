import { type Ending, QuadrilleError, type Sagas } from '@quadrille/core';
import { definitionOf } from '@quadrille/core/internal/flows';
import { messageOf } from '@quadrille/core/internal/text';
import { seeded } from '../scratch/virtual.ts';
import type { Databases } from './databases.ts';
import { gatherEvidence } from './evidence.ts';
import { judge } from './guarantees.ts';
import type { Move, Violation } from './moves.ts';
import { durationInWords, FAULTS } from './narrate.ts';
import { optionsIn, prepare } from './perform.ts';
import { type Deployment, System } from './system.ts';
import type { Scenario, World } from './world.ts';

const CALM_MOVES = 500;
const CALM_MOVES_PER_ACTION = 200;
const CALM_MOVES_PER_ASK = 50;
/** While instances have something in hand that only their own timers move on, such as notes to publish. */
const TICK_MS = 1000;

export interface RunOptions extends Partial<Deployment> {
  /** The scenario's other actions never happen. */
  readonly only?: readonly string[];
}

type Invariant = readonly [name: string, holds: (endings: ReadonlyMap<string, Ending>) => unknown];

/** One pass through a scenario, a move at a time. */
export class Run {
  readonly system: System;
  /** The names of the scenario's actions, less those left out. */
  readonly actions: string[] = [];
  /** As they were made: a fault that found nothing to strike is not among them. */
  readonly moves: Move[] = [];
  readonly trace: string[] = [];
  endings: ReadonlyMap<string, Ending> = new Map();
  readonly #always: Invariant[] = [];
  readonly #eventually: Invariant[] = [];
  /** Since the last line of the trace. */
  #waitedMs = 0;

  static async begin(
    databases: Databases,
    scenario: Scenario,
    seed: number,
    { only, instances = 1, groupCommit = false }: RunOptions = {},
  ): Promise<Run> {
    const run = new Run(new System(databases, seed, { instances, groupCommit }));
    await scenario(run.#world(seed, only));
    await run.system.catchUp();
    return run;
  }

  private constructor(system: System) {
    this.system = system;
  }

  get hasFailed(): boolean {
    return this.system.violations.length > 0;
  }

  options(): Move[] {
    return optionsIn(this.system);
  }

  /** The wait until something can happen again, such as a retry or a deadline. Undefined at rest. */
  async nextWait(): Promise<Move | undefined> {
    const { running, instances } = this.system;
    // Rest is what the databases say, and not only what the instances remember.
    const waits = await Promise.all(
      running.map(async ({ front: { driven } }) => {
        const [dueIn, hasOutbox] = await Promise.all([driven.dueIn(), driven.hasOutbox()]);
        return Math.min(dueIn > 0 ? Math.ceil(dueIn) + 1 : TICK_MS, hasOutbox ? TICK_MS : Infinity);
      }),
    );
    const busy = instances.some(({ isFrozen, isBusy }) => isBusy && !isFrozen);
    const milliseconds = Math.min(...waits, busy ? TICK_MS : Infinity);
    return milliseconds === Infinity ? undefined : { kind: 'wait', milliseconds };
  }

  /** False, with nothing done, if the move has no meaning now. */
  async make(move: Move): Promise<boolean> {
    const { saboteur, commits, sentKeys, remarks, violations } = this.system;
    const prepared = await prepare(this.system, move);
    if (!prepared) return false;
    commits.length = sentKeys.length = 0;
    saboteur.arm(move.fault);
    try {
      await prepared.run();
    } catch (error) {
      if (move.kind !== 'chore' && move.kind !== 'cancel') throw error;
      const subject = move.kind === 'chore' ? move.name : `cancel ${move.sagaId}`;
      const message = `"${subject}" threw: ${messageOf(error)}`;
      if (!saboteur.crashed) violations.push({ rule: 'threw', subject, message });
    }
    const { struck, crashed } = saboteur;
    const lines = prepared.lines();
    if (struck)
      lines[0] = `${lines[0] ?? 'an origin hears of a saga that it began'}; FAULT: ${FAULTS[struck]}`;
    if (move.kind === 'wait') this.#waitedMs += move.milliseconds;
    this.moves.push({ ...move, fault: struck });
    saboteur.arm(undefined);
    await crashed?.start();
    await this.system.catchUp();
    this.#tell([...lines, ...remarks.splice(0)]);
    if (commits.length > 0 || move.kind === 'chore') await this.#require(this.#always);
    return true;
  }

  /** Lets everything come to rest with no more faults, and returns all that is wrong. */
  async finish(): Promise<Violation[]> {
    const { violations, people } = this.system;
    for (let [made, most] = [0, 0]; !this.hasFailed; made++) {
      const move = this.options()[0] ?? (await this.nextWait());
      if (!move) break;
      await this.make(move);
      const message =
        'It does not come to rest once the faults have stopped. The end of the trace shows what goes on.';
      if (made >= most) most = this.#mostCalmMoves();
      if (made >= most) violations.push({ rule: 'restless', subject: '', message });
    }
    if (this.hasFailed) return violations;
    const verdict = judge(await gatherEvidence(this.system));
    this.endings = verdict.endings;
    violations.push(...verdict.violations, ...people.contradictions);
    if (!this.hasFailed) await this.#require(this.#eventually);
    return violations;
  }

  /** A plan may fan out far, and each of its asks takes a few moves. */
  #mostCalmMoves(): number {
    const asks = this.system.events.flatMap(({ key, headers }) =>
      headers.ce_ask ? `${String(key)} ${String(headers.ce_ask)}` : [],
    );
    return CALM_MOVES + CALM_MOVES_PER_ACTION * this.actions.length + CALM_MOVES_PER_ASK * new Set(asks).size;
  }

  /** Time that passes is told only when something follows it. */
  #tell(lines: readonly string[]): void {
    if (lines.length === 0) return;
    if (this.#waitedMs > 0) this.trace.push(`${durationInWords(this.#waitedMs)} pass`);
    this.#waitedMs = 0;
    this.trace.push(...lines);
  }

  async #require(invariants: readonly Invariant[]): Promise<void> {
    for (const [subject, holds] of invariants) {
      const why = await (async () => holds(this.endings))().then(
        (held) => (held === false ? '.' : undefined),
        (error: unknown) => `: ${messageOf(error)}`,
      );
      const message = `The invariant "${subject}" does not hold${why}`;
      if (why) this.system.violations.push({ rule: 'invariant', subject, message });
    }
  }

  #world(seed: number, only: readonly string[] | undefined): World {
    const { system, actions } = this;
    return {
      start: async (participant, ...[options]) =>
        (await system.start(definitionOf(participant), (options ?? {}) as object)).sagas as Sagas<never>,
      act(name, run) {
        if (actions.includes(name))
          throw new QuadrilleError(
            'INVALID_CONFIGURATION',
            `Two actions are named "${name}". Give each its own name.`,
          );
        if (only && !only.includes(name)) return;
        actions.push(name);
        system.chores.push({ name, run });
      },
      whenWaiting: (step, action) => system.people.whenWaiting(step, action),
      always: (name, holds) => void this.#always.push([name, holds]),
      eventually: (name, holds) => void this.#eventually.push([name, holds]),
      random: seeded(seed, 'scenario'),
      now: () => new Date(system.virtual.now),
    };
  }
}
