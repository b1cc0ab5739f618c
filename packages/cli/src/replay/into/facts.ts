import { isDeepStrictEqual } from 'node:util';
import type { Note } from '@quadrille/core';
import type { SchemaRegistry } from '@quadrille/core/internal/cluster';
import { type Definition, modelOf } from '@quadrille/core/internal/flows';
import { framed, jsonSafe, readEvent, UnreadableRecord } from '@quadrille/core/internal/wire';
import type { History } from './history.ts';

type Json = ReturnType<typeof jsonSafe>;

/** One thing that a participant did about a saga, live or in the replay. */
export type Fact = { readonly ask?: string } & (
  | { readonly kind: 'event'; readonly type: string; readonly data: Json; readonly reason?: string }
  | { readonly kind: 'failure'; readonly handler: string; readonly work: string; readonly message: string }
  | { readonly kind: 'calling' | 'waiting' | 'reminded'; readonly handler: string }
);

/** Work that failed and then recovered is no failure. */
export function factsOfNotes(notes: readonly Note[]): Fact[] {
  const facts = new Map<string, Fact>();
  for (const note of notes) {
    const { type, handler, ask } = note;
    if (type === 'calling' || type === 'waiting' || type === 'reminded')
      facts.set(note.id, { kind: type, handler, ask });
    else if ('cause' in note && isOfHandler(note)) {
      facts.set(note.taskId, { kind: 'failure', handler, ask, work: note.work, message: note.cause.message });
    }
  }
  for (const note of notes) if (note.type === 'recovered') facts.delete(note.taskId);
  return [...facts.values()];
}

/**
 * A replay never meets trouble outside, nor an early answer, which no topic holds. And a step that now refuses still gets the recorded
 * completion, which the engine takes for a broken flow.
 */
function isOfHandler({ work, cause }: Extract<Note, { cause: unknown }>): boolean {
  return !['call', 'reverse', 'answer'].includes(work) && cause.kind !== 'broken-flow';
}

/** Events are read with the participant's present schemas, so that a new field with a default is no difference. */
export async function recordedFacts(
  { handlers, events }: Definition,
  registry: SchemaRegistry,
  history: History,
): Promise<Fact[]> {
  const outputs = new Set(
    [...handlers.values()].flatMap(({ declaration }) => history.outputsOf(modelOf(declaration))),
  );
  const facts = factsOfNotes(history.notes);
  for (const { type, ask, reason, record } of history.events.filter((event) => outputs.has(event))) {
    const event = events.get(type);
    if (!event) continue;
    const data = await readEvent(registry, event, framed(record)).catch((error: unknown) => {
      if (error instanceof UnreadableRecord) return error.message;
      throw error;
    });
    facts.push({ kind: 'event', type, ask, data: jsonSafe(data), reason });
  }
  return facts;
}

/** The facts that each side has and the other lacks. `ignored` are dotted paths into events' data. */
export function differences(
  recorded: readonly Fact[],
  replayed: readonly Fact[],
  ignored: readonly string[],
): { recorded: Fact[]; replayed: Fact[] } {
  const essence = (fact: Fact): unknown => {
    if (fact.kind === 'failure') return { ...fact, message: '' };
    if (fact.kind !== 'event') return fact;
    return { ...fact, data: ignored.reduce((data, path) => without(data, path.split('.')), fact.data) };
  };
  const unmatched = withoutRepeats(replayed);
  const missing = withoutRepeats(recorded).filter((fact) => {
    const wanted = essence(fact);
    const match = unmatched.findIndex((other) => isDeepStrictEqual(wanted, essence(other)));
    if (match >= 0) unmatched.splice(match, 1);
    return match < 0;
  });
  return { recorded: missing, replayed: unmatched };
}

/** A served step answers again whenever its command is delivered again, and that is no news. */
function withoutRepeats(facts: readonly Fact[]): Fact[] {
  const seen = new Set<string>();
  return facts.filter((fact) => {
    const key = fact.kind === 'event' && fact.ask && `${fact.type} ${fact.ask}`;
    return !key || (!seen.has(key) && seen.add(key));
  });
}

function without(data: Json, path: readonly string[]): Json {
  if (Array.isArray(data)) return data.map((item) => without(item, path));
  if (typeof data !== 'object' || data === null) return data;
  const [head, ...rest] = path;
  const kept = Object.entries(data).filter(([key]) => key !== head || rest.length > 0);
  return Object.fromEntries(kept.map(([key, value]) => [key, key === head ? without(value, rest) : value]));
}

export function describeFact(fact: Fact): string {
  return fact.ask ? `${fact.ask}: ${inWords(fact)}` : inWords(fact);
}

const DOINGS = { calling: 'calls its effect', waiting: 'waits', reminded: 'gives a reminder' };

function inWords(fact: Fact): string {
  if (fact.kind === 'failure') return `${fact.handler} fails to ${fact.work}: ${fact.message}`;
  if (fact.kind !== 'event') return `${fact.handler} ${DOINGS[fact.kind]}`;
  const data = JSON.stringify(fact.data);
  const reason =
    fact.reason && !data.includes(JSON.stringify(fact.reason)) ? ` (reason: ${fact.reason})` : '';
  return `${fact.type} ${data}${reason}`;
}
