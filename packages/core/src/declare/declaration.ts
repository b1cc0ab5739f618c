import { z } from 'zod';
import { type HandlerDeclaration, handlerShape } from '../kinds/kinds.ts';
import { FORMAT } from './format.ts';

// A declaration is a participant without its code: plain JSON that names events. The runtime
// decides from it, announces it on a topic, and the checker and the console read it there.

export type { FlowDeclaration } from '../kinds/flow.ts';
export type { AwaitedEvents } from '../kinds/join.ts';
export type { OriginDeclaration } from '../kinds/origin/declaration.ts';
export type { ReactionDeclaration } from '../kinds/reaction/declaration.ts';
export type { StepDeclaration } from '../kinds/step/declaration.ts';

export interface ParticipantDeclaration {
  /** Missing means 1. */
  readonly format?: number;
  readonly name: string;
  readonly handlers: readonly HandlerDeclaration[];
  /** Events that it publishes outside any handler. */
  readonly publishes: readonly string[];
  /** The Avro schema of every event that it names. */
  readonly schemas: Readonly<Record<string, Readonly<Record<string, unknown>>>>;
  /** Events that its reactions read from other systems' topics. They have no entry in `schemas`. */
  readonly outside?: readonly string[];
  /** Set by the reader: a list, in words, of what this release could not read and has left out. */
  readonly unread?: string;
}

/** What a running participant puts on the declarations topic, keyed by its name. */
export interface Announcement extends ParticipantDeclaration {
  readonly consumerGroup: string;
  /** Each event's topic. */
  readonly topics: Readonly<Record<string, string>>;
  /** How long it remembers finished sagas, if it prunes them. */
  readonly pruneAfterMs?: number;
}

/** Tools of release 0.1 drop a whole announcement that has any other kind in `handlers`. This list never grows. */
const FIRST_KINDS: readonly string[] = ['step', 'origin', 'reaction'];
const MAX_GAPS_NAMED = 5;
const MAX_GAP_CHARACTERS = 120;

const participant = z.object({
  format: z.int().min(1).optional(),
  name: z.string(),
  handlers: z.array(z.unknown()),
  moreHandlers: z.array(z.unknown()).optional(),
  publishes: z.array(z.string()),
  outside: z.array(z.string()).optional(),
  schemas: z.record(z.string(), z.record(z.string(), z.unknown())),
});

const announcement = participant.extend({
  consumerGroup: z.string(),
  topics: z.record(z.string(), z.string()),
  pruneAfterMs: z.number().optional(),
});

/** What every later format keeps. */
const laterFormat = z.object({ format: z.number().gt(FORMAT), name: z.string() });
const anyHandler = z.object({ kind: z.string(), name: z.string() });
const KINDS: readonly string[] = handlerShape.options.map(({ shape }) => shape.kind.value);

/** Something that was left out in reading. */
interface Gap {
  readonly what: string;
  /** Set where a slip of the pen would explain it. */
  readonly mistakes?: readonly { readonly path: PropertyKey[]; readonly message: string }[];
}

/** The JSON to announce or to save. */
export function jsonOf({ handlers, ...rest }: ParticipantDeclaration): object {
  const more = handlers.filter(({ kind }) => !FIRST_KINDS.includes(kind));
  return {
    ...rest,
    unread: undefined,
    handlers: handlers.filter((handler) => !more.includes(handler)),
    ...(more.length > 0 && { moreHandlers: more }),
  };
}

/** Keeps all that this release understands. Undefined for a value that is no announcement in any format. */
export function parseAnnouncement(value: Buffer | string | null): Announcement | undefined {
  try {
    return read(announcement, JSON.parse(String(value))).declaration;
  } catch {
    return undefined;
  }
}

/**
 * Reads a declaration, and keeps all that this release understands. `strict` is for one that a person
 * may have written: a misspelt `refuses` is then an error to mend, not a sign of a newer release.
 */
export function declarationShape({
  strict,
}: {
  readonly strict: boolean;
}): z.ZodType<ParticipantDeclaration> {
  return z.record(z.string(), z.unknown()).transform((json, context) => {
    const refuse = (mistakes: Gap['mistakes'] = []): void => {
      for (const { message, path } of mistakes) context.addIssue({ code: 'custom', message, path });
    };
    try {
      const { declaration, gaps } = read(participant, { publishes: [], schemas: {}, ...json });
      if (strict && !laterFormat.safeParse(json).success) for (const gap of gaps) refuse(gap.mistakes);
      return declaration;
    } catch (error) {
      if (!(error instanceof z.ZodError)) throw error;
      refuse(error.issues);
      return z.NEVER;
    }
  });
}

function read<Fields extends z.infer<typeof participant>>(
  shape: z.ZodType<Fields>,
  json: unknown,
): { declaration: Omit<Fields, 'handlers' | 'moreHandlers'> & ParticipantDeclaration; gaps: Gap[] } {
  const later = laterFormat.safeParse(json).data;
  const gaps: Gap[] = later ? [{ what: `format ${later.format}` }] : [];
  const isBeyondReading = later && !shape.safeParse(json).success;
  const blank = { handlers: [], publishes: [], schemas: {}, consumerGroup: later?.name, topics: {} };
  const fields = shape.parse(isBeyondReading ? { ...blank, ...later } : json);
  if (!isBeyondReading) gaps.push(...unknownKeys(json, fields, []));

  const { handlers: first, moreHandlers = [], ...rest } = fields;
  const handlers: HandlerDeclaration[] = [];
  const names = new Set<string>();
  for (const [key, list] of Object.entries({ handlers: first, moreHandlers })) {
    for (const [index, given] of list.entries()) {
      const handler = readHandler(given, [key, index], names, gaps);
      if (handler) handlers.push(handler);
    }
  }
  return { declaration: { ...rest, handlers, ...(gaps.length > 0 && { unread: inWords(gaps) }) }, gaps };
}

function readHandler(
  given: unknown,
  at: PropertyKey[],
  names: Set<string>,
  gaps: Gap[],
): HandlerDeclaration | undefined {
  const { data, error } = handlerShape.safeParse(given);
  if (data && !names.has(data.name)) {
    names.add(data.name);
    gaps.push(...unknownKeys(given, data, at));
    return data;
  }
  const { kind, name } = anyHandler.safeParse(given).data ?? {};
  const isNewKind = kind !== undefined && !KINDS.includes(kind) && at[0] === 'moreHandlers';
  const issues = error?.issues ?? [{ path: ['name'], message: 'Two handlers have this name' }];
  gaps.push({
    what: kind === undefined ? z.core.toDotPath(at) : `the ${kind} "${name}"`,
    mistakes: isNewKind ? [] : issues.map(({ path, message }) => ({ path: [...at, ...path], message })),
  });
  return undefined;
}

function unknownKeys(given: unknown, kept: unknown, at: PropertyKey[]): Gap[] {
  if (typeof given !== 'object' || given === null || given === kept) return [];
  const known = new Map(Object.entries(kept ?? {}));
  return Object.entries(given).flatMap(([key, value]) => {
    const path = [...at, Array.isArray(given) ? Number(key) : key];
    if (known.has(key) || value === undefined) return unknownKeys(value, known.get(key), path);
    return { what: `the field ${z.core.toDotPath(path)}`, mistakes: [{ path, message: 'Unknown key' }] };
  });
}

function inWords(gaps: readonly Gap[]): string {
  const named = gaps.slice(0, MAX_GAPS_NAMED).map(({ what }) => what.slice(0, MAX_GAP_CHARACTERS));
  const others = gaps.length - named.length;
  return Buffer.from([...named, ...(others > 0 ? [`and ${others} more`] : [])].join(', ')).toString();
}
