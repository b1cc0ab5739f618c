import { randomUUID } from 'node:crypto';
import { url as inspectorUrl } from 'node:inspector';
import { type EventType, Unavailable } from '@quadrille/core';
import type { SchemaRegistry } from '@quadrille/core/internal/cluster';
import {
  type Committed,
  DrivenInstance,
  type openDatabase,
  ScratchTables,
} from '@quadrille/core/internal/driver';
import { type Definition, modelOf } from '@quadrille/core/internal/flows';
import { framed, jsonSafe, readEvent } from '@quadrille/core/internal/wire';
import { pino } from 'pino';
import { messageOf } from '../../terminal/errors.ts';
import type { Recorded } from '../../topics/recorded.ts';
import { factsOfNotes } from './facts.ts';
import { disarmed, givesVerdicts, type Harness } from './harness.ts';
import { roleOf } from './history.ts';
import type { Move } from './plan.ts';
import type { SagaFact } from './workbook.ts';

const DEADLINE_PASSED = 'It did not finish in time.';
const ASK_TIMED_OUT = /^"(.+)" was not answered in time\.$/;
const HANDLER_TIMEOUT_MS = 30_000;
const WHILE_DEBUGGING_MS = 86_400_000;

export interface Stage {
  readonly definition: Definition;
  readonly database: ReturnType<typeof openDatabase<unknown>>;
  readonly registry: SchemaRegistry;
  readonly harness: Harness;
}

/** Plays moves on the real runtime, one at a time. It has no transport, so nothing can be published. */
export class Player {
  /** How many recorded verdicts have stood in for a call or a wait. */
  standIns = 0;
  readonly #stage: Stage;
  readonly #instance: DrivenInstance;
  readonly #tables: ScratchTables;
  readonly #commits: Committed[];
  readonly #awaitingVerdict = new Set<string>();
  /** Sagas that a handler has begun, and whose recorded starts have yet to come. */
  readonly #begunByHandlers = new Set<string>();

  /** Migrates the database. */
  static async open(stage: Stage): Promise<Player> {
    const commits: Committed[] = [];
    const now = Date.now();
    const instance = await DrivenInstance.start(disarmed(stage.definition), {
      database: stage.database,
      registry: stage.registry,
      deps: stage.harness.deps,
      log: pino({ level: process.env.LOG_LEVEL?.trim().toLowerCase() || 'warn' }, process.stderr),
      retry: [],
      handlerTimeoutMs: inspectorUrl() ? WHILE_DEBUGGING_MS : HANDLER_TIMEOUT_MS,
      now: () => now,
      random: Math.random,
      newId: randomUUID,
      onCommitted: (committed) => commits.push(committed),
    });
    return new Player(stage, instance, commits);
  }

  private constructor(stage: Stage, instance: DrivenInstance, commits: Committed[]) {
    this.#stage = stage;
    this.#instance = instance;
    this.#tables = new ScratchTables(stage.database);
    this.#commits = commits;
  }

  /** Returns what the participant did. */
  async play(move: Move): Promise<SagaFact[]> {
    const { sagaId, handler, ask, kind } = move;
    const facts: SagaFact[] = [];
    try {
      await this.#make(move);
    } catch (error) {
      // The engine stores a handler's failure itself, except where application code would get it.
      if (error instanceof Unavailable || ['handle', 'abandon', 'remind'].includes(kind)) throw error;
      const work = kind === 'verdict' ? 'record its verdict' : kind;
      facts.push([sagaId, { kind: 'failure', handler, ask, work, message: messageOf(error) }]);
    }
    if (kind === 'begin') this.#commits.length = 0;
    if (this.#commits.some(({ dueIn }) => dueIn !== undefined)) {
      do await this.#shelve();
      while (await this.#instance.doDueWork());
    }
    return [...facts, ...this.#commits.splice(0).flatMap((committed) => this.#factsOf(committed))];
  }

  async #make({ kind, sagaId, handler: name, ask, event, nth }: Move): Promise<void> {
    const { definition, harness } = this.#stage;
    const participant = definition.name;
    const { sagas } = this.#instance;
    const origin = { kind: 'origin', participant, name } as const;
    const key = { handler: name, sagaId, ask };
    switch (kind) {
      case 'handle':
        return this.#instance.handle(event.record, event.type, [name]);
      case 'begin': {
        if (this.#begunByHandlers.delete(`${event.type} ${sagaId}`)) return;
        const data = await this.#read(event);
        await sagas.transaction(async (tx) => {
          await harness.begin?.({ tx, sagaId, flow: name, data });
          await sagas.begin(tx, origin, sagaId, data);
        });
        if (event.flowVersion) await this.#tables.setFlowVersion(participant, key, event.flowVersion);
        return;
      }
      case 'cancel': {
        // On the topic, only its reason tells a deadline or a timeout from a call of `cancel`.
        const late = ASK_TIMED_OUT.exec(event.reason ?? '')?.[1];
        if (late ?? event.reason === DEADLINE_PASSED) {
          await this.#tables.makeOverdue(participant, { ...key, ask: late });
          return this.#instance.expire(key);
        }
        await sagas.transaction((tx) => sagas.cancel(tx, origin, sagaId, event.reason ?? ''));
        return;
      }
      case 'verdict': {
        const step = definition.handlers.get(name);
        if (!step || !this.#awaitingVerdict.delete(`${name} ${sagaId} ${ask}`)) return;
        const [data, { type, reason = type }] = [await this.#read(event), event];
        const result = await sagas.transaction((tx) =>
          sagas.resolve(tx, { kind: 'step', participant, name }, { sagaId, ask }, ({ succeed, refuse }) =>
            roleOf(modelOf(step.declaration), type) === 'success' ? succeed(data) : refuse(data, { reason }),
          ),
        );
        if (result === 'applied') this.standIns++;
        return;
      }
      case 'abandon':
        // The undo is in, so the engine drops the call instead of making it.
        if (!this.#awaitingVerdict.delete(`${name} ${sagaId} ${ask}`)) return;
        await this.#shelve();
        await this.#tables.unshelve(participant, key, 'call');
        await this.#instance.doDueWork();
        return;
      case 'remind':
        await this.#shelve();
        await this.#tables.setReminder(participant, key, nth);
        await this.#tables.unshelve(participant, key, 'remind');
        await this.#instance.doDueWork();
    }
  }

  /** No time passes in a replay: retries, timeouts, deadlines and steps' calls never come due. */
  #shelve(): Promise<void> {
    const { name, handlers } = this.#stage.definition;
    return this.#tables.shelve(
      name,
      [...handlers.values()].filter(givesVerdicts).map((each) => each.name),
    );
  }

  #read({ type, record }: Recorded): Promise<unknown> {
    return readEvent(
      this.#stage.registry,
      this.#stage.definition.events.get(type) as EventType,
      framed(record),
    );
  }

  /** What is only published, as by a reminder, is not among the recorded facts. */
  #isOutput(type: string): boolean {
    const handlers = [...this.#stage.definition.handlers.values()];
    return handlers.some(({ declaration }) => modelOf(declaration).emits.includes(type));
  }

  #isStart(type: string): boolean {
    const handlers = [...this.#stage.definition.handlers.values()];
    return handlers.some(({ declaration }) => roleOf(modelOf(declaration), type) === 'start');
  }

  #factsOf(committed: Committed): SagaFact[] {
    const facts: SagaFact[] = [];
    for (const note of committed.notes) {
      const { type, handler, sagaId, ask } = note;
      if (type === 'calling' || type === 'waiting') this.#awaitingVerdict.add(`${handler} ${sagaId} ${ask}`);
      for (const fact of factsOfNotes([note])) facts.push([sagaId ?? '', fact]);
    }
    for (const { event, key, ask, data, reason } of this.#instance.eventsIn(committed)) {
      // The record does not say who began a saga, so a start is never compared.
      if (this.#isStart(event.name)) this.#begunByHandlers.add(`${event.name} ${key}`);
      else if (this.#isOutput(event.name))
        facts.push([key, { kind: 'event', type: event.name, ask, data: jsonSafe(data), reason }]);
    }
    return facts;
  }
}
