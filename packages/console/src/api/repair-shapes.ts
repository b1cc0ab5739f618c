import { SAGA_STATUSES } from '@quadrille/core/internal/observe';
import { z } from 'zod';
import { OUTCOMES } from '../repair/wire.ts';
import { ask, cause, handler, neighbours, place, time } from './fields.ts';

// What the API answers about dead letters and repairs.

const action = z.enum(['redrive', 'discard']);
const outcome = z.enum(OUTCOMES);

const deadLetter = handler.extend({
  id: z.string(),
  sagaId: z.string().nullable(),
  hasSaga: z.boolean().describe('A saga is listed under that id. The key of a reaction may be of none'),
  ask,
  undiscardable: z.boolean().optional().describe('Its saga may need it in order to end'),
  time,
  event: z.object({ id: z.string(), type: z.string() }).optional(),
  work: z.string(),
  attempts: z.number(),
  cause,
  record: place.extend({ excerpt: z.string() }).optional(),
  unreadable: z.boolean().describe('No redrive can make its record readable'),
  requested: action.nullable().describe('What has been asked for first, and not yet carried out'),
  available: z.boolean().describe('No repair has reserved it'),
  failedAgain: z
    .object({ redrives: z.number(), requestedBy: z.string(), time, previousId: z.string() })
    .nullable()
    .describe('How often its work has been redriven, and the last redrive'),
});

const tallies = z.object({
  count: z.number(),
  available: z.number().describe('Those that no repair has reserved'),
  undiscardable: z.number().describe('Those of the available ones that cannot be discarded'),
  queued: z.number().describe('Those with a command that waits in Kafka'),
  failedAgain: z.number().describe('Those that a redrive has led to'),
  unreadable: z.number().describe('Those whose record no redrive can make readable'),
});

export const deadLetterGroup = handler.extend({
  cause: z.string(),
  example: z.string().describe('The whole message of one of them'),
  kind: z.string().describe('Its kind of failure'),
  ...tallies.shape,
  oldest: time,
  newest: time,
});

export const causes = z.object({
  items: z.array(deadLetterGroup).describe('The largest 100'),
  total: z.number(),
  totalAvailable: z.number(),
  totalGroups: z.number(),
});

export const selection = tallies.extend({
  id: z.string().describe('Stands for the available ones, for an hour'),
  queuedBy: z.array(z.object({ action, requestedBy: z.string(), count: z.number() })),
});

const bytes = z.object({ encoding: z.enum(['text', 'hex']), content: z.string(), truncated: z.boolean() });

export const rawRecord = place.extend({
  key: bytes.nullish(),
  headers: z
    .array(z.object({ name: z.string(), value: bytes.nullable().describe('Null for a credential') }))
    .optional(),
  value: bytes.nullable(),
  problem: z.string().optional().describe('Why there is only the start of its value'),
});

export const repair = z.object({
  id: z.number(),
  action,
  filter: z.record(z.string(), z.string()),
  only: handler
    .extend({ sagaId: z.string().nullable() })
    .nullable()
    .describe('Its dead letter, if it has just one'),
  requestedBy: z.string(),
  requestedAt: time,
  elsewhere: z.boolean().describe('It is known only from Kafka, so this console cannot stop it'),
  rate: z.number().describe('0 if it is not known'),
  state: z.enum(['sending', 'stalled', 'waiting', 'finished']),
  problem: z.string().nullable().describe('Why it is stalled, if that is known'),
  waitingFor: z.array(z.string()).describe('The participants that have yet to read its commands'),
  stoppedBy: z.string().nullable(),
  stoppedAt: time.nullable(),
  total: z.number(),
  outcomes: z.record(outcome, z.number()).describe('They add up to `total`'),
  sent: z.number(),
  done: z.number().describe('Those that are no longer open, for whatever reason'),
  refused: z.number(),
});

const repairedLetter = z.object({
  id: z.string(),
  outcome,
  participant: z.string().nullable(),
  handler: z.string().nullable(),
  sagaId: z.string().nullable(),
  sagaStatus: z.enum(SAGA_STATUSES).nullable(),
  cause: cause.optional().describe('Why it failed again'),
  settledBy: z
    .object({ action, requestedBy: z.string(), outcome })
    .optional()
    .describe('The repair that came first, and what that led to'),
});

export const deadLetterPage = z.object({ items: z.array(deadLetter), ...neighbours });
export const repairPage = z.object({
  items: z.array(repair),
  ...neighbours,
  problem: z.string().optional().describe('Why repairs that were made elsewhere may be missing'),
});
export const repairedPage = z.object({ items: z.array(repairedLetter), ...neighbours });
export const repairAnswer = z.object({
  accepted: z.number(),
  alreadyQueued: z
    .number()
    .describe('Those of them with an earlier command in Kafka, which takes effect first'),
  repair: repair.nullable().describe('Null when nothing was left to do, as when a request is sent twice'),
});

export type DeadLetter = z.infer<typeof deadLetter>;
export type DeadLetterGroup = z.infer<typeof deadLetterGroup>;
export type Causes = z.infer<typeof causes>;
export type Selection = z.infer<typeof selection>;
export type Bytes = z.infer<typeof bytes>;
export type RawRecord = z.infer<typeof rawRecord>;
export type Repair = z.infer<typeof repair>;
export type RepairPage = z.infer<typeof repairPage>;
export type RepairedLetter = z.infer<typeof repairedLetter>;
export type RepairAnswer = z.infer<typeof repairAnswer>;
