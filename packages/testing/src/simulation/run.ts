import { setImmediate as nextTurn } from 'node:timers/promises';
import { type Ending, QuadrilleError, type Sagas } from '@quadrille/core';
import { definitionOf, messageOf } from '@quadrille/core/internal';
import { seeded } from '../scratch/virtual.ts';
import type { Databases } from './databases.ts';
import { gatherEvidence } from './evidence.ts';
import { judge } from './guarantees.ts';
import type { Move, Violation } from './moves.ts';
import { FAULTS } from './narrate.ts';
import { prepare } from './perform.ts';
import { System } from './system.ts';
import type { Scenario, World } from './world.ts';

const CALM_MOVES = 500;
const CALM_MOVES_PER_ACTION = 200;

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

  /** With `only`, the scenario's other actions never happen. */
  static async begin(
    databases: Databases,
    scenario: Scenario,
    seed: number,
    only?: readonly string[],
  ): Promise<Run> {
    const run = new Run(new System(databases, seed));
    await scenario(run.#world(seed, only));
    await run.#catchUp(false);
    return run;
  }

  private constructor(system: System) {
    this.system = system;
  }

  get hasFailed(): boolean {
    return this.system.violations.length > 0;
  }

  /** What could happen next with no fault and no time passing, in the order that a calm system takes. */
  async options(): Promise<Move[]> {
    const { running, chores } = this.system;
    const list = (): Move[] => [
      ...running.flatMap(({ name, relay }) =>
        relay.events.map((event): Move => ({ kind: 'relay', participant: name, event })),
      ),
      ...running.flatMap(({ name, ready }) =>
        ready.map((entry): Move => ({ kind: 'work', participant: name, jobs: [entry.name] })),
      ),
      ...chores.map(({ name }): Move => ({ kind: 'chore', name })),
    ];
    const options = list();
    if (options.length > 0 || this.nextTimer()) return options;
    // Rest is what the databases say, not what the instances remember.
    await this.#catchUp(true);
    return list();
  }

  /** The wait until the next retry, lookup, timeout or deadline. */
  nextTimer(): Extract<Move, { kind: 'wait' }> | undefined {
    const { running, virtual } = this.system;
    const at = Math.min(...running.map(({ wakesAt }) => wakesAt));
    return at === Infinity ? undefined : { kind: 'wait', milliseconds: Math.max(1, at - virtual.now) };
  }

  /** False, with nothing done, if the move has no meaning now. */
  async make(move: Move): Promise<boolean> {
    const { saboteur, commits, instances, violations } = this.system;
    const prepared = prepare(this.system, move);
    if (!prepared) return false;
    commits.length = 0;
    saboteur.arm(move.fault);
    await prepared.run().catch((error: unknown) => {
      if (saboteur.crashed) return;
      if (move.kind !== 'chore' && move.kind !== 'cancel') throw error;
      const subject = move.kind === 'chore' ? move.name : `cancel ${move.sagaId}`;
      violations.push({ rule: 'threw', subject, message: `"${subject}" threw: ${messageOf(error)}` });
    });
    const { struck, crashed } = saboteur;
    const [first, ...rest] = prepared.lines();
    if (struck)
      this.trace.push(
        `${first ?? 'an origin hears of a saga that it began'}; FAULT: ${FAULTS[struck]}`,
        ...rest,
      );
    else if (first) this.trace.push(first, ...rest);
    this.moves.push({ ...move, fault: struck });
    saboteur.arm(undefined);
    if (crashed) await instances.get(crashed)?.restart();
    await this.#catchUp(false);
    if (commits.length > 0 || move.kind === 'chore') await this.#require(this.#always);
    return true;
  }

  /** Lets everything come to rest with no more faults, and returns all that is wrong. */
  async finish(): Promise<Violation[]> {
    const { violations, deadLetters } = this.system;
    for (let left = CALM_MOVES + CALM_MOVES_PER_ACTION * this.actions.length; !this.hasFailed; left--) {
      const move = (await this.options())[0] ?? this.nextTimer();
      if (!move) break;
      await this.make(move);
      const message =
        'It does not come to rest once the faults have stopped. The end of the trace shows what goes on.';
      if (left === 0) violations.push({ rule: 'restless', subject: '', message });
    }
    if (this.hasFailed) return violations;
    // Waiting out timers that had lapsed is no part of the story.
    for (let back = 1; this.moves.at(-back)?.kind === 'wait'; back++) this.trace.pop();
    const verdict = judge(await gatherEvidence(this.system));
    this.endings = verdict.endings;
    violations.push(...verdict.violations, ...deadLetters);
    if (!this.hasFailed) await this.#require(this.#eventually);
    return violations;
  }

  async #catchUp(thorough: boolean): Promise<void> {
    // The transport hands records over in microtasks.
    await nextTurn();
    await Promise.all(this.system.running.map((instance) => instance.poll(thorough)));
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
      whenWaiting: (step, action) => system.whenWaiting(step, action),
      always: (name, holds) => void this.#always.push([name, holds]),
      eventually: (name, holds) => void this.#eventually.push([name, holds]),
      random: seeded(seed, 'scenario'),
      now: () => new Date(system.virtual.now),
    };
  }
}
