import type { Note } from '@quadrille/core';
import { type HandlerDeclaration, modelOf } from '@quadrille/core/internal/flows';
import { ownTopics } from '@quadrille/core/internal/wire';
import type { Request } from './outside.ts';
import { RESENT } from './perform.ts';
import type { System } from './system.ts';

/** A handler's committed run, as it recorded it in its own transaction. */
export interface Deed {
  readonly handler: string;
  readonly sagaId: string;
  readonly ask: string | null;
  readonly deed: string;
  /** Orders deeds and requests across databases. */
  readonly tick: number;
  readonly eventId: string | null;
}

export interface Published {
  readonly id: string;
  readonly type: string;
  readonly source: string;
  readonly flow: string | undefined;
  readonly flowVersion: number;
  readonly ask: string | undefined;
  /** A copy under a new id, which the simulation made. */
  readonly resent: boolean;
}

export interface Declared<Declaration = HandlerDeclaration> {
  /** `participant/handler`. */
  readonly id: string;
  /** The same, with the name that the code gives it. */
  readonly knownAs: string;
  readonly participant: string;
  readonly declaration: Declaration;
}

/** What happened under one key. None of it comes from the runtime's own tables. */
export interface SagaEvidence {
  readonly sagaId: string;
  /** Each once, in the order that they first reached the log. */
  readonly events: Published[];
  readonly deeds: Deed[];
  readonly requests: Request[];
  readonly notes: Note[];
}

export interface Evidence {
  readonly handlers: readonly Declared[];
  readonly sagas: readonly SagaEvidence[];
}

const DEEDS = `
  select handler, saga_id as "sagaId", ask, deed, tick, event_id as "eventId" from quadrille_test.evidence order by position`;

export async function gatherEvidence(system: System): Promise<Evidence> {
  const { running, scratches, log, outside } = system;
  const sagas = new Map<string, SagaEvidence>();
  const of = (sagaId: string): SagaEvidence => {
    const saga = sagas.get(sagaId) ?? { sagaId, events: [], deeds: [], requests: [], notes: [] };
    sagas.set(sagaId, saga);
    return saga;
  };
  for (const { topic, key, headers } of system.events) {
    const { events } = of(String(key));
    const id = String(headers.ce_id);
    if (events.some((event) => event.id === id)) continue;
    const flowVersion = Number(headers.ce_flowversion?.toString() ?? Infinity);
    events.push({
      id,
      type: topic,
      source: String(headers.ce_source),
      flow: headers.ce_flow?.toString(),
      flowVersion,
      ask: headers.ce_ask?.toString(),
      resent: RESENT in headers,
    });
  }
  for (const { topic, key, value } of log.history) {
    const note = topic === ownTopics.journal.name && ownTopics.journal.parse(value);
    if (note) of(String(key)).notes.push(note);
  }
  const deeds = await Promise.all(scratches.map((scratch) => scratch.own.query<Deed>(DEEDS)));
  for (const deed of deeds.flat()) of(deed.sagaId).deeds.push(deed);
  for (const request of outside.requests) of(request.sagaId).requests.push(request);

  const handlers = running.flatMap(({ name: participant, definition }) =>
    [...definition.handlers.values()].map(({ name, declaration }) => ({
      id: `${participant}/${name}`,
      knownAs: `${participant}/${modelOf(declaration).knownAs ?? name}`,
      participant,
      declaration,
    })),
  );
  return { handlers, sagas: [...sagas.values()] };
}
