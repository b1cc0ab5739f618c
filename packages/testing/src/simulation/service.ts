import type { Sagas } from '@quadrille/core';
import type { Turn } from '@quadrille/core/internal/driver';
import { type Definition, type HandlerModel, modelOf } from '@quadrille/core/internal/flows';
import type { Delivery } from '../memory/subscription.ts';
import { type Host, Instance } from './instance.ts';
import type { Job, JobName } from './moves.ts';

/** A participant and its instances. */
export class Service {
  readonly name: string;
  readonly definition: Definition;
  readonly handlers: readonly HandlerModel[];
  readonly instances: readonly Instance[];
  /** The instance that the scenario's own calls reach. */
  front: Instance;
  /** Follows `front`, so it outlives any crash. */
  readonly sagas: Sagas<unknown> = {
    transaction: (...call) => this.front.driven.sagas.transaction(...call),
    grouped: (work) => (item) => this.front.driven.sagas.grouped(work)(item),
    begin: (...call) => this.front.driven.sagas.begin(...call),
    beginMany: (...call) => this.front.driven.sagas.beginMany(...call),
    cancel: (...call) => this.front.driven.sagas.cancel(...call),
    statusOf: (...call) => this.front.driven.sagas.statusOf(...call),
    resolve: (...call) => this.front.driven.sagas.resolve(...call),
    answer: (...call) => this.front.driven.sagas.answer(...call),
    publish: (...call) => this.front.driven.sagas.publish(...call),
  };
  readonly #toldClaims = new Set<string>();

  constructor(definition: Definition, instances: number, host: Host) {
    const { name } = definition;
    const numbered = (number: number): Instance =>
      new Instance(name, number, instances > 1 ? `${name}#${number}` : name, host);
    this.name = name;
    this.definition = definition;
    this.handlers = [...definition.handlers.values()].map(({ declaration }) => modelOf(declaration));
    this.front = numbered(1);
    this.instances = [
      this.front,
      ...Array.from({ length: instances - 1 }, (_, index) => numbered(index + 2)),
    ];
  }

  /** Those that are not frozen, beginning with the one of this number. */
  awake(number?: number): Instance[] {
    return this.instances
      .filter(({ isFrozen }) => !isFrozen)
      .toSorted((a, b) => Number(b.number === number) - Number(a.number === number));
  }

  /** Tasks that one instance has claimed while another still has them in hand. Each is given once. */
  takeovers(): { readonly by: string; readonly from: string; readonly job: JobName }[] {
    const held = this.instances.flatMap(({ name, driven }) =>
      driven.turns
        .flatMap(({ purpose }) => (purpose.kind === 'work' ? purpose.jobs : []))
        .flatMap((job) => (job.task ? { name, job, task: job.task } : [])),
    );
    return held.flatMap(({ name, job, task: { id, claim } }) => {
      const stale = held.find(({ task }) => task.id === id && task.claim < claim);
      if (!stale || this.#toldClaims.has(`${id} ${claim}`)) return [];
      this.#toldClaims.add(`${id} ${claim}`);
      return { by: name, from: stale.name, job: nameOf(job) };
    });
  }

  /** The jobs that a record will make. */
  jobsOf({ record: { topic: event, key, headers } }: Delivery): JobName[] {
    return this.handlers
      .filter(({ consumes }) => consumes.includes(event))
      .map(({ name: handler }) => ({
        handler,
        sagaId: String(key),
        kind: 'event',
        event,
        ask: headers.ce_ask?.toString(),
      }));
  }
}

/** The jobs that a turn is part of. */
export function jobsIn({ purpose }: Turn): JobName[] {
  return purpose.kind === 'work' ? purpose.jobs.map(nameOf) : [];
}

function nameOf({ handler, sagaId, ask, kind, task, envelope }: Job): JobName {
  return {
    handler,
    sagaId,
    ask: ask ?? envelope?.ask,
    kind: kind === 'event' && task ? 'retry' : kind,
    event: kind === 'event' ? envelope?.type : undefined,
  };
}
