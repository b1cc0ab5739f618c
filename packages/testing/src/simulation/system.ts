import { setImmediate as afterMicrotasks } from 'node:timers/promises';
import { type IncomingRecord, QuadrilleError } from '@quadrille/core';
import type { Committed } from '@quadrille/core/internal/driver';
import { type Definition, modelOf } from '@quadrille/core/internal/flows';
import { ownTopics } from '@quadrille/core/internal/wire';
import { MemoryLog } from '../memory/log.ts';
import { memoryRegistry } from '../memory/registry.ts';
import { type AnyInstanceOptions, drive } from '../scratch/drive.ts';
import type { ScratchDatabase } from '../scratch/scratch-database.ts';
import { Virtual } from '../scratch/virtual.ts';
import type { Databases } from './databases.ts';
import type { Host, Instance } from './instance.ts';
import type { Chore, Violation } from './moves.ts';
import { freezeInWords, jobInWords } from './narrate.ts';
import { Outside } from './outside.ts';
import { People } from './people.ts';
import { Saboteur } from './saboteur.ts';
import { jobsIn, Service } from './service.ts';
import { witnessed } from './witness.ts';

const PARTITIONS = 3;
const OWN_TOPICS = [ownTopics.journal.name, ownTopics.commands.name, ownTopics.declarations.name];

/** How the participants of one run are deployed. */
export interface Deployment {
  readonly instances: number;
  readonly groupCommit: boolean;
}

/** All that exists in one run: the participants, their log and clock, and the world outside them. */
export class System {
  readonly deployment: Deployment;
  readonly virtual: Virtual;
  readonly log = new MemoryLog(() => this.virtual.now);
  readonly saboteur = new Saboteur();
  readonly outside: Outside;
  readonly people: People;
  readonly services = new Map<string, Service>();
  readonly chores: Chore[] = [];
  /** These three are since the move in hand began. */
  readonly commits: Committed[] = [];
  readonly sentKeys: string[] = [];
  readonly remarks: string[] = [];
  /** Found while running. Each ends the run. */
  readonly violations: Violation[] = [];
  readonly compared = new Set<string>();
  readonly #databases: Databases;
  readonly #registry = memoryRegistry();
  readonly #resets = new Map<ScratchDatabase, Promise<void>>();
  readonly #report = (violation: Violation): void => void this.violations.push(violation);
  readonly #tick = (): number => ++this.#ticks;
  #ticks = 0;
  #starting: Promise<unknown> = Promise.resolve();
  /** When the turn in hand ends, if it takes time. */
  #turnEndsAt = 0;

  constructor(databases: Databases, seed: number, deployment: Deployment) {
    const add = (chore: Chore): void => void this.chores.push(chore);
    this.deployment = deployment;
    this.#databases = databases;
    this.virtual = new Virtual(seed);
    this.people = new People(this.log, add, this.#report);
    this.outside = new Outside({
      saboteur: this.saboteur,
      tick: this.#tick,
      add,
      lastUntil: (time) => (this.#turnEndsAt = time),
      report: this.#report,
    });
    for (const topic of OWN_TOPICS) this.log.createTopic(topic, PARTITIONS);
  }

  get scratches(): ScratchDatabase[] {
    return [...this.#resets.keys()];
  }

  /** By name, so that the order in which they finished starting decides nothing. */
  get running(): Service[] {
    return [...this.services.keys()].toSorted().flatMap((name) => this.services.get(name) ?? []);
  }

  get instances(): Instance[] {
    return this.running.flatMap((service) => service.instances);
  }

  /** What the participants have published, less their notes and declarations. */
  get events(): IncomingRecord[] {
    return this.log.history.filter(({ topic }) => !OWN_TOPICS.includes(topic));
  }

  start(definition: Definition, options: AnyInstanceOptions): Promise<Service> {
    // Databases are made side by side, but starts take ids and chance, so they keep the order of the calls.
    const started = Promise.all([this.#cleanDatabase(definition, options), this.#starting]).then(
      ([scratch]) => this.#deploy(definition, options, scratch),
    );
    this.#starting = started.catch(() => {});
    return started;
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

  /** Lets every instance do what no move decides, until none has any of that left. */
  async catchUp(): Promise<void> {
    for (let busy = true; busy;) {
      // The log hands records over in microtasks.
      await afterMicrotasks();
      busy = false;
      for (const instance of this.instances) if (await instance.doRoutine()) busy = true;
    }
    for (const { by, from, job } of this.running.flatMap((service) => service.takeovers()))
      this.remarks.push(`${by} claims ${jobInWords(job)}, which ${from} still has in hand`);
  }

  async #cleanDatabase(definition: Definition, { connect }: AnyInstanceOptions): Promise<ScratchDatabase> {
    const scratch = await this.#databases.of(definition, connect);
    if (!this.#resets.has(scratch)) this.#resets.set(scratch, scratch.reset());
    await this.#resets.get(scratch);
    await scratch.setTime(this.virtual.now);
    return scratch;
  }

  async #deploy(
    definition: Definition,
    options: AnyInstanceOptions,
    scratch: ScratchDatabase,
  ): Promise<Service> {
    const { name, events } = definition;
    if (this.services.has(name)) {
      const message = `"${name}" is started twice. Start each participant once: "instances" says how many of it run.`;
      throw new QuadrilleError('INVALID_CONFIGURATION', message);
    }
    for (const event of events.keys()) this.log.createTopic(event, PARTITIONS);
    const service = new Service(
      definition,
      this.deployment.instances,
      this.#host(definition, options, scratch),
    );
    for (const instance of service.instances) await instance.start();
    this.services.set(name, service);
    return service;
  }

  #host(definition: Definition, options: AnyInstanceOptions, scratch: ScratchDatabase): Host {
    const { log, saboteur, outside, virtual, deployment } = this;
    const onCompared = (form: string): void => void this.compared.add(form);
    const watched = witnessed(definition, {
      scratch,
      saboteur,
      outside,
      report: this.#report,
      tick: this.#tick,
      onCompared,
    });
    return {
      log,
      boot: (instance, transport) =>
        drive(watched, options, virtual, {
          database: saboteur.around(instance, scratch.handlers),
          registry: this.#registry,
          transport,
          groupCommit: deployment.groupCommit,
          onCommitted: (committed) => {
            this.commits.push(committed);
            for (const note of committed.notes) {
              const declaration = watched.handlers.get(note.handler)?.declaration;
              this.people.attendTo(note, declaration && modelOf(declaration).knownAs);
            }
          },
        }),
      onSent: (instance, keys) => {
        this.sentKeys.push(...keys);
        saboteur.maybeCrash(instance, 'crash-after-publish');
      },
      inTurn: async (instance, take) => {
        // A handler may hold the scenario's `sagas`, and must reach its own process through them.
        const service = this.services.get(instance.participant);
        if (service) service.front = instance;
        await take();
        if (this.#turnEndsAt > virtual.now) await this.advanceTo(this.#turnEndsAt);
      },
      onFrozen: ({ name, driven }) => this.remarks.push(freezeInWords(name, driven.turns.flatMap(jobsIn))),
    };
  }
}
