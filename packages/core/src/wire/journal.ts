import { z } from 'zod';

/** Quadrille's own topics. They hold JSON, so that they work while the registry is down. */
export const DECLARATIONS_TOPIC = 'quadrille.declarations';
export const JOURNAL_TOPIC = 'quadrille.journal';
export const COMMANDS_TOPIC = 'quadrille.commands';

const cause = z.object({
  /** `handler-error`, `unavailable`, `unknown-outcome`, `crash-loop`, `broken-flow`, `too-old`, or why a record is unreadable. */
  kind: z.string(),
  message: z.string(),
  stack: z.string().optional(),
});

const common = z.object({
  id: z.string(),
  time: z.iso.datetime(),
  participant: z.string(),
  handler: z.string(),
  /** Null when the record had no usable key. */
  sagaId: z.string().nullable(),
  flow: z.string().optional(),
  /** In a plan's saga, the ask that it is about. */
  ask: z.string().optional(),
  /** The event that was being handled. */
  event: z.object({ id: z.string(), type: z.string() }).optional(),
});

/** Notes about one piece of postponed work share its `taskId`, and reach the topic in order. */
const aboutTask = common.extend({
  taskId: z.string(),
  /** `run`, `undo`, `confirm`, `complete`, `cancel`, `react`, `call`, `reverse`, `timeout`, `remind` or `answer`. */
  work: z.string(),
});

const place = { topic: z.string(), partition: z.number() };
// The log lost the offsets from `from` up to `to` before the participant had read them.
const recordsLost = z.object({ type: z.literal('records-lost'), ...place, from: z.number(), to: z.number() });
// The group's offset was gone, or else past the log's end, so the log is read again from its start.
const offsetLost = z.object({
  type: z.literal('offset-lost'),
  ...place,
  pastEnd: z.object({ offset: z.number(), end: z.number() }).optional(),
});

const note = z.discriminatedUnion('type', [
  // `stuck` marks work that is past its schedule but never gives up.
  aboutTask.extend({
    type: z.literal('retry'),
    attempt: z.number(),
    nextAt: z.iso.datetime(),
    stuck: z.boolean(),
    cause,
  }),
  // A call got no answer. Lookups follow, as `retry` notes if they fail too.
  aboutTask.extend({ type: z.literal('unknown-outcome'), cause }),
  aboutTask.extend({
    type: z.literal('dead-letter'),
    // New each time the task dies, so that a repeated command finds nothing to do.
    deadLetterId: z.string(),
    attempts: z.number(),
    /** Its saga may need it in order to end, so it can be redriven or resolved, but not discarded. */
    undiscardable: z.boolean().optional(),
    cause,
    record: z
      .object({
        topic: z.string(),
        partition: z.number(),
        offset: z.number(),
        bytes: z.number(),
        /** The value's first 256 bytes, in base64. The whole record stays in Postgres. */
        excerpt: z.string(),
      })
      .optional(),
  }),
  aboutTask.extend({
    type: z.enum(['redriven', 'discarded']),
    deadLetterId: z.string(),
    requestedBy: z.string(),
  }),
  // The dead letter stays open.
  aboutTask.extend({ type: z.literal('discard-refused'), deadLetterId: z.string(), requestedBy: z.string() }),
  // The task is over: it worked at last, or an undo overtook it. Either closes its dead letter.
  aboutTask.extend({ type: z.enum(['recovered', 'overtaken']) }),
  // `blocked` is a trigger that came after its undo; `abandoned` is a wait or call that an undo ended.
  common.extend({ type: z.enum(['empty-undo', 'blocked', 'waiting', 'calling', 'abandoned']) }),
  // `nth` is the reminder's place in its step's list, from 1.
  common.extend({ type: z.literal('reminded'), nth: z.number().optional() }),
  // A verdict came before its step waited, and will never be applied.
  common.extend({ type: z.enum(['answer-kept', 'answer-unused']) }),
  // These two are of no saga, and their `handler` lists all that listen to the topic.
  common.extend(recordsLost.shape),
  common.extend(offsetLost.shape),
  // Of no saga either. An origin has taken the endings that its database lacked from the topics.
  common.extend({
    type: z.literal('origin-recovered'),
    /** `empty`, `replaced`, `requested` or `behind`. */
    reason: z.string(),
    adopted: z.number(),
    forgotten: z.number(),
  }),
]);

export const command = z.object({
  type: z.enum(['redrive', 'discard']),
  participant: z.string(),
  deadLetterId: z.string().regex(/^[\w-]{1,64}$/),
  requestedBy: z.string().max(200),
});

export type Cause = z.infer<typeof cause>;
/** What no business event shows. Keyed by saga id, or by task id when there is none. */
export type Note = z.infer<typeof note>;
export type Loss = z.infer<typeof recordsLost> | z.infer<typeof offsetLost>;
/** An operator's request to a participant. Keyed by dead letter id. */
export type Command = z.infer<typeof command>;

/** Undefined for anything that this release does not know, so that later ones can add to the topic. */
export function parseJson<T>(shape: z.ZodType<T>, value: Buffer | null): T | undefined {
  try {
    return shape.parse(JSON.parse(String(value)));
  } catch {
    return undefined;
  }
}

export function parseNote(value: Buffer | null): Note | undefined {
  return parseJson(note, value);
}

export function describeLoss(loss: Loss): string {
  const where = `${loss.topic}[${loss.partition}]`;
  if (loss.type === 'records-lost')
    return `Offsets ${loss.from} to ${loss.to - 1} of ${where} were removed from Kafka before they were read.`;
  const fault = loss.pastEnd
    ? `was ${loss.pastEnd.offset}, but the log ends at ${loss.pastEnd.end}`
    : 'had expired or been deleted';
  return `The consumer group's offset for ${where} ${fault}, so the partition is read again from its start.`;
}

export function parseCommand(value: Buffer | null): Command | undefined {
  return parseJson(command, value);
}
