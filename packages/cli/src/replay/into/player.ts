import { randomUUID } from 'node:crypto';
import { url as inspectorUrl } from 'node:inspector';
import { type EventType, Unavailable } from '@quadrille/core';
import {
  type Committed,
  type Database,
  DEADLINE,
  decode,
  type Definition,
  Engine,
  type Job,
  jsonSafe,
  modelOf,
  readEvent,
  sagasOf,
  type SchemaRegistry,
  schemaText,
  takeDue,
} from '@quadrille/core/internal';
import { pino } from 'pino';
import { messageOf } from '../../terminal/errors.ts';
import type { Recorded } from '../../topics/recorded.ts';
import { factsOfNotes } from './facts.ts';
import { disarmed, givesVerdicts, type Harness } from './harness.ts';
import { roleOf } from './history.ts';
import type { Move } from './plan.ts';
import type { SagaFact } from './workbook.ts';

const HANDLER_TIMEOUT_MS = 30_000;
const WHILE_DEBUGGING_MS = 86_400_000;

// No time passes in a replay: retries, timeouts and steps' calls never come due.
const NEVER = `timestamptz '3000-01-01'`;
const SHELVE = `
  update quadrille.tasks set due_at = ${NEVER}
  where participant = $1 and status = 'pending' and due_at < ${NEVER}
    and (cause is not null or kind = 'timeout' or (kind = 'call' and handler = any($2)))`;
const UNSHELVE_CALL = `
  update quadrille.tasks set due_at = quadrille.now()
  where (participant, handler, saga_id) = ($1, $2, $3) and kind = 'call' and status = 'pending'`;
const STAMP =
  'update quadrille.states set flow_version = $4 where (participant, handler, saga_id) = ($1, $2, $3)';

export interface Stage {
  readonly definition: Definition;
  readonly database: Database<unknown>;
  readonly registry: SchemaRegistry;
  readonly harness: Harness;
}

/** Plays moves on the real engine, one at a time. It has no transport, so nothing can be published. */
export class Player {
  /** How many recorded verdicts have stood in for a call or a wait. */
  standIns = 0;
  readonly #stage: Stage;
  readonly #engine: Engine<unknown>;
  readonly #commits: Committed[];
  readonly #awaitingVerdict = new Set<string>();

  /** Migrates the database. */
  static async open(stage: Stage): Promise<Player> {
    const commits: Committed[] = [];
    const engine = await Engine.open({
      ...stage,
      definition: disarmed(stage.definition),
      deps: stage.harness.deps,
      log: pino({ level: process.env.LOG_LEVEL?.trim().toLowerCase() || 'warn' }, process.stderr),
      retry: [],
      handlerTimeoutMs: inspectorUrl() ? WHILE_DEBUGGING_MS : HANDLER_TIMEOUT_MS,
      now: Date.now,
      random: Math.random,
      newId: randomUUID,
      onCommitted: (committed) => commits.push(committed),
      onUnseenWrite: () => {},
    });
    return new Player(stage, engine, commits);
  }

  private constructor(stage: Stage, engine: Engine<unknown>, commits: Committed[]) {
    this.#stage = stage;
    this.#engine = engine;
    this.#commits = commits;
  }

  /** Returns what the participant did. */
  async play(move: Move): Promise<SagaFact[]> {
    const { sagaId, handler, kind } = move;
    const facts: SagaFact[] = [];
    try {
      await this.#make(move);
    } catch (error) {
      // The engine stores a handler's failure itself, except where application code would get it.
      if (error instanceof Unavailable || kind === 'handle' || kind === 'abandon') throw error;
      const work = kind === 'verdict' ? 'record its verdict' : kind;
      facts.push([sagaId, { kind: 'failure', handler, work, message: messageOf(error) }]);
    }
    if (kind === 'begin') this.#commits.length = 0;
    if (this.#commits.some(({ dueIn }) => dueIn !== undefined)) while (await this.#runDue(true));
    return [...facts, ...this.#commits.splice(0).flatMap((committed) => this.#factsOf(committed))];
  }

  async #make({ kind, sagaId, handler: name, event }: Move): Promise<void> {
    const { definition, database, harness } = this.#stage;
    const participant = definition.name;
    const sagas = sagasOf(this.#engine.setup);
    const origin = { kind: 'origin', participant, name } as const;
    const row = [participant, name, sagaId];
    switch (kind) {
      case 'handle':
        return this.#run(this.#engine.jobsFor(event.record, event.type, [name]));
      case 'begin': {
        const data = await this.#read(event);
        await sagas.transaction(async (tx) => {
          await harness.begin?.({ tx, sagaId, flow: name, data });
          await sagas.begin(tx, origin, sagaId, data);
        });
        if (event.flowVersion) await database.query(STAMP, [...row, event.flowVersion]);
        return;
      }
      case 'cancel':
        // On the topic, only its reason tells a deadline from a call of `cancel`.
        if (event.reason === DEADLINE.reason) return this.#run([{ sagaId, handler: name, kind: 'deadline' }]);
        await sagas.transaction((tx) => sagas.cancel(tx, origin, sagaId, event.reason ?? ''));
        return;
      case 'verdict': {
        const step = definition.handlers.get(name);
        if (!step || !this.#awaitingVerdict.delete(`${name} ${sagaId}`)) return;
        const [data, { type, reason = type }] = [await this.#read(event), event];
        await sagas.transaction((tx) =>
          sagas.resolve(tx, { kind: 'step', participant, name }, sagaId, ({ succeed, refuse }) =>
            roleOf(modelOf(step.declaration), type) === 'success' ? succeed(data) : refuse(data, { reason }),
          ),
        );
        this.standIns++;
        return;
      }
      case 'abandon':
        // The undo is in, so the engine drops the call instead of making it.
        if (!this.#awaitingVerdict.delete(`${name} ${sagaId}`)) return;
        await database.query(UNSHELVE_CALL, row);
        await this.#runDue(false);
    }
  }

  /** False when nothing was due. */
  async #runDue(shelve: boolean): Promise<boolean> {
    const { definition, database } = this.#stage;
    const steps = [...definition.handlers.values()].filter(givesVerdicts).map(({ name }) => name);
    if (shelve) await database.query(SHELVE, [definition.name, steps]);
    const { jobs } = await takeDue(this.#engine.setup, {
      room: (_, what) => (what === 'task' ? 1 : 0),
      inHand: () => [],
    });
    await this.#run(jobs);
    return jobs.length > 0;
  }

  async #run(jobs: readonly Job[]): Promise<void> {
    for (const job of jobs) {
      await this.#engine.prepare(job);
      await this.#engine.handle(job);
    }
  }

  #read({ type, record }: Recorded): Promise<unknown> {
    return readEvent(
      this.#stage.registry,
      this.#stage.definition.events.get(type) as EventType,
      record.value,
    );
  }

  #factsOf({ outbox, notes }: Committed): SagaFact[] {
    const facts: SagaFact[] = [];
    for (const note of notes) {
      const { type, handler, sagaId } = note;
      if (type === 'calling' || type === 'waiting') this.#awaitingVerdict.add(`${handler} ${sagaId}`);
      for (const fact of factsOfNotes([note])) facts.push([sagaId ?? '', fact]);
    }
    for (const { event: type, key, body, headers } of outbox) {
      const event = this.#stage.definition.events.get(type);
      if (!event) continue;
      const data = jsonSafe(decode(event, schemaText(event), body));
      facts.push([key, { kind: 'event', type, data, reason: headers.ce_reason }]);
    }
    return facts;
  }
}
