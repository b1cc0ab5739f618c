import { QuadrilleError, type Step } from '@quadrille/core';
import {
  applyCommand,
  type Committed,
  type Definition,
  JOURNAL_TOPIC,
  type Note,
} from '@quadrille/core/internal';
import { MemoryLog } from '../memory/log.ts';
import { memoryRegistry } from '../memory/registry.ts';
import { memoryTransport } from '../memory/transport.ts';
import { type AnyInstanceOptions, openEngine } from '../scratch/engine.ts';
import type { ScratchDatabase } from '../scratch/scratch-database.ts';
import { Virtual } from '../scratch/virtual.ts';
import type { Databases } from './databases.ts';
import { Instance } from './instance.ts';
import type { Chore, Violation } from './moves.ts';
import { Outside } from './outside.ts';
import { INJECTED, Saboteur } from './saboteur.ts';
import { witnessed } from './witness.ts';

const PARTITIONS = 3;

/** All that exists in one run: the participants, their log and clock, and the world outside them. */
export class System {
  readonly virtual: Virtual;
  readonly log = new MemoryLog(() => this.virtual.now);
  readonly transport = memoryTransport(this.log);
  readonly saboteur = new Saboteur();
  readonly outside: Outside;
  readonly instances = new Map<string, Instance>();
  readonly chores: Chore[] = [];
  /** Since the move in hand began. */
  readonly commits: Committed[] = [];
  /** Found while running. Each ends the run. */
  readonly violations: Violation[] = [];
  /** Contradictions that the runtime itself noticed. The evidence usually says it better. */
  readonly deadLetters: Violation[] = [];
  readonly compared = new Set<string>();
  readonly #databases: Databases;
  readonly #registry = memoryRegistry();
  readonly #resets = new Map<ScratchDatabase, Promise<void>>();
  readonly #waits = new Map<string, (sagaId: string) => unknown>();
  readonly #report = (violation: Violation): void => void this.violations.push(violation);

  constructor(databases: Databases, seed: number) {
    this.#databases = databases;
    this.virtual = new Virtual(seed);
    this.outside = new Outside({
      saboteur: this.saboteur,
      add: (chore) => this.chores.push(chore),
      advanceTo: (time) => this.advanceTo(time),
      report: this.#report,
    });
    this.log.createTopic(JOURNAL_TOPIC, PARTITIONS);
  }

  get scratches(): ScratchDatabase[] {
    return [...this.#resets.keys()];
  }

  /** By name, so that the order in which they finished starting decides nothing. */
  get running(): Instance[] {
    return [...this.instances.keys()].toSorted().flatMap((name) => this.instances.get(name) ?? []);
  }

  async start(definition: Definition, options: AnyInstanceOptions): Promise<Instance> {
    const { name, events } = definition;
    const { saboteur, outside, virtual } = this;
    const scratch = await this.#databases.of(definition, options.connect);
    if (!this.#resets.has(scratch)) this.#resets.set(scratch, scratch.reset());
    await this.#resets.get(scratch);
    await scratch.setTime(virtual.now);
    const onCompared = (form: string): void => void this.compared.add(form);
    const watched = witnessed(definition, { scratch, saboteur, outside, report: this.#report, onCompared });
    const engine = await openEngine(watched, options, {
      database: saboteur.around(name, scratch.handlers),
      registry: this.#registry,
      virtual,
      onCommitted: (committed) => this.#observe(instance, committed),
    });
    if (this.instances.has(name))
      throw new QuadrilleError(
        'INVALID_CONFIGURATION',
        `"${name}" is started twice. Start each participant once.`,
      );
    for (const event of events.keys()) this.log.createTopic(event, PARTITIONS);
    const instance = new Instance(engine, this.transport, saboteur);
    this.instances.set(name, instance);
    return instance;
  }

  whenWaiting({ participant, name }: Step, action: (sagaId: string) => unknown): void {
    this.#waits.set(`${participant}/${name}`, action);
  }

  async advanceTo(time: number): Promise<void> {
    for (const chore of this.chores.filter(({ by = Infinity }) => by <= time)) await this.do(chore);
    this.virtual.now = Math.max(this.virtual.now, time);
    await Promise.all(this.scratches.map((scratch) => scratch.setTime(this.virtual.now)));
  }

  /** A chore that a crash cuts short is still to do. */
  async do(chore: Chore): Promise<void> {
    await chore.run();
    this.chores.splice(this.chores.indexOf(chore), 1);
  }

  #observe(instance: Instance, committed: Committed): void {
    instance.onCommitted(committed);
    this.commits.push(committed);
    for (const note of committed.notes) this.#attendTo(instance, note);
  }

  /** Plays the people around the system: those who answer waits, and the operator who redrives. */
  #attendTo({ name, engine }: Instance, note: Note): void {
    const subject = `${name}/${note.handler}`;
    const sagaId = String(note.sagaId);
    const answer = note.type === 'waiting' && this.#waits.get(subject);
    if (answer)
      this.chores.push({ name: `answer the wait of ${subject} for ${sagaId}`, run: () => answer(sagaId) });
    if (note.type !== 'retry' && note.type !== 'dead-letter') return;

    const { kind, message, stack = message } = note.cause;
    // Calls that throw are judged where they are made.
    const blameless =
      message.includes(INJECTED) ||
      kind === 'unavailable' ||
      (note.type === 'dead-letter' && note.work === 'call');
    if (kind === 'broken-flow')
      this.deadLetters.push({ rule: kind, subject, message: `G4: ${sagaId}: ${message}` });
    else if (!blameless)
      this.#report({
        rule: 'threw',
        subject,
        message: `The ${note.work} of ${subject} failed for ${sagaId}: ${stack}`,
      });
    else if (note.type === 'dead-letter') {
      const { deadLetterId } = note;
      this.chores.push({
        name: `redrive the dead letter of ${subject} for ${sagaId}`,
        run: () =>
          applyCommand(engine.setup, {
            type: 'redrive',
            participant: name,
            deadLetterId,
            requestedBy: 'simulation',
          }),
      });
    }
  }
}
