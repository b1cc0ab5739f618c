import { z } from 'zod';
import { parseJson } from '../wire/journal.ts';

// A declaration is a participant without its code: plain JSON that names events. The runtime
// decides from it, announces it on a topic, and the checker and the console read it there.

const flow = z.object({
  name: z.string(),
  version: z.number(),
  starts: z.string(),
  completes: z.string(),
  cancels: z.string(),
});

/** Every one of these must arrive, except that sagas older than `since` do not wait for theirs. */
const awaited = z.array(z.object({ event: z.string(), since: z.number().optional() }));

const step = z.object({
  kind: z.literal('step'),
  name: z.string(),
  flow,
  on: awaited,
  succeeds: z.string(),
  refuses: z.string().optional(),
  /** The flow's `cancels` event undoes the step too, and is not listed here. */
  undo: z.object({ on: z.array(z.string()), emits: z.string() }).optional(),
  effect: z.object({ lookup: z.boolean(), reverse: z.boolean() }).optional(),
  timeoutMs: z.number().optional(),
  from: z.literal('now').optional(),
  since: z.number().optional(),
  retired: z.boolean().optional(),
});

const origin = z.object({
  kind: z.literal('origin'),
  name: z.string(),
  flow,
  completeOn: awaited,
  cancelOn: z.array(z.string()),
  deadlineMs: z.number(),
});

const reaction = z.object({
  kind: z.literal('reaction'),
  name: z.string(),
  /** Any one of these. */
  on: z.array(z.string()),
  once: z.enum(['per-event', 'per-saga']),
  emits: z.array(z.string()),
  from: z.literal('now').optional(),
  retired: z.boolean().optional(),
});

const participant = z.object({
  name: z.string(),
  handlers: z.array(z.discriminatedUnion('kind', [step, origin, reaction])),
  /** Events that it publishes outside any handler. */
  publishes: z.array(z.string()),
  /** The Avro schema of every event that it names. */
  schemas: z.record(z.string(), z.record(z.string(), z.unknown())),
});

const announcement = participant.extend({
  consumerGroup: z.string(),
  /** Each event's topic. */
  topics: z.record(z.string(), z.string()),
  /** How long it remembers finished sagas, if it prunes them. */
  pruneAfterMs: z.number().optional(),
});

export type FlowDeclaration = z.infer<typeof flow>;
export type AwaitedEvents = z.infer<typeof awaited>;
export type StepDeclaration = z.infer<typeof step>;
export type OriginDeclaration = z.infer<typeof origin>;
export type ReactionDeclaration = z.infer<typeof reaction>;
export type HandlerDeclaration = StepDeclaration | OriginDeclaration | ReactionDeclaration;
export type ParticipantDeclaration = z.infer<typeof participant>;
/** What a running participant puts on the declarations topic, keyed by its name. */
export type Announcement = z.infer<typeof announcement>;

/** For a declaration that a person wrote, who needs to be told what is wrong with it. */
export const declarationShape: z.ZodType<ParticipantDeclaration> = participant;

export function parseDeclaration(value: Buffer | null): ParticipantDeclaration | undefined {
  return parseJson(participant, value);
}

export function parseAnnouncement(value: Buffer | null): Announcement | undefined {
  return parseJson(announcement, value);
}

/** The events that a handler subscribes to. */
export function consumedBy(handler: HandlerDeclaration): string[] {
  if (handler.kind === 'reaction') return [...handler.on];
  const { starts, completes, cancels } = handler.flow;
  const events =
    handler.kind === 'step'
      ? [...handler.on.map((part) => part.event), ...(handler.undo?.on ?? []), cancels, completes]
      : [starts, ...handler.completeOn.map((part) => part.event), ...handler.cancelOn];
  return [...new Set(events)];
}

export function emittedBy(handler: HandlerDeclaration): string[] {
  if (handler.kind === 'reaction') return [...handler.emits];
  if (handler.kind === 'origin') return [handler.flow.starts, handler.flow.completes, handler.flow.cancels];
  return [handler.succeeds, handler.refuses, handler.undo?.emits].filter((name) => name !== undefined);
}
