import { SAGA_STATUSES } from '@quadrille/core/internal/observe';
import { z } from 'zod';
import { ask, cause, handler, neighbours, place, time } from './fields.ts';
import { deadLetterGroup, repair } from './repair-shapes.ts';

// What the API answers. The page imports these types, so the two cannot drift apart.

const status = z.enum(SAGA_STATUSES);
const phase = z.enum(['unwinding', 'at-the-pivot', 'asked-the-pivot', 'past-the-pivot']);
const standing = z.enum(['asked', 'done', 'refused', 'held-up', 'recalling', 'recalled']);
const role = z.enum(['start', 'success', 'refusal', 'undo', 'complete', 'cancel', 'other']);

const holdup = handler.extend({
  state: z.enum(['dead-letter', 'stuck', 'retrying', 'silent']),
  owes: z.string().nullable(),
  /** In the overview, only where no event is owed. */
  work: z.string().nullish(),
  cause: z.string().nullable(),
  since: time,
  /** In sagas of a plan, how many asks it concerns. */
  askCount: z.number().nullish(),
});

const sagaHoldup = holdup.extend({
  stuck: z.boolean(),
  /** The first three. */
  asks: z.array(z.string()).readonly().nullish(),
});

const problem = handler.extend({
  state: holdup.shape.state,
  ask,
  work: z.string(),
  cause,
  attempts: z.number(),
  /** A call got no answer, and lookups are to say whether it took effect. */
  findingOut: z.boolean().optional(),
  nextAt: time.optional(),
  deadLetterId: z.string().optional(),
  undiscardable: z.boolean().optional(),
});

const sagaSummary = z.object({
  id: z.string(),
  flow: z.string(),
  status,
  phase: phase.nullish(),
  ending: z.enum(['completed', 'cancelled']).nullable(),
  reason: z.string().nullable(),
  startedAt: time,
  endedAt: time.nullable(),
  holdups: z.array(sagaHoldup),
});

const timelineEntry = z.object({
  kind: z.enum(['event', 'note']),
  type: z.string(),
  id: z.string(),
  time,
  participant: z.string(),
  handler: z.string().optional(),
  ask,
  role: role.optional(),
  tookMs: z.number().optional(),
  reason: z.string().optional(),
  traceparent: z.string().optional(),
  record: place.optional(),
  payload: z.unknown().optional(),
  payloadProblem: z.string().optional(),
  work: z.string().optional(),
  attempt: z.number().optional(),
  cause: cause.optional(),
  requestedBy: z.string().optional(),
});

export const saga = sagaSummary.extend({
  /** The sagas of other flows that have the same id. */
  namesakes: z.array(z.object({ flow: z.string(), status })),
  /** `dueAt` is missing where nothing limits the wait. */
  waitingOn: z.array(
    handler.extend({ event: z.string(), ask, work: z.string(), since: time, dueAt: time.optional() }),
  ),
  holdups: z.array(sagaHoldup.extend({ dueAt: time.optional(), problem: problem.optional() })),
  /** For each ask of its plan, how many branches stand how. */
  asks: z.array(z.object({ name: z.string(), counts: z.partialRecord(standing, z.number()) })),
  /** Set when `problems` and `timeline` are of only some of its branches. */
  branches: z.object({ total: z.number(), shown: z.array(z.number()) }).optional(),
  problems: z.array(problem),
  timeline: z.array(timelineEntry),
});

const flowEvent = z.object({
  /** What edges call it: its name, and in a plan also that of its ask. */
  id: z.string(),
  ask: z
    .object({
      name: z.string(),
      each: z.string().optional(),
      when: z.string().optional(),
      phase: z.string().optional(),
    })
    .optional(),
  name: z.string(),
  participant: z.string().optional(),
  handler: z.string().optional(),
  role,
  count: z.number(),
  owed: z.number(),
  stuck: z.number(),
  p50Ms: z.number().optional(),
  p95Ms: z.number().optional(),
});

const flow = z.object({
  name: z.string(),
  version: z.number(),
  counts: z.record(status, z.number()),
  events: z.array(flowEvent),
  /** `undoes` leads from a step's trigger to the event of its undo. */
  edges: z.array(
    z.object({ from: z.string(), to: z.string(), kind: z.enum(['leads', 'unwinds', 'undoes']) }),
  ),
});

export const overview = z.object({
  /** True if the caller's token cannot make repairs. */
  readOnly: z.boolean().optional(),
  /** Sagas that were over before this are not kept. Null if all are. */
  deletedBefore: time.nullable(),
  tracker: z.object({
    /** Records that the console has yet to read. */
    behind: z.number().nullable(),
    /** It has read all but the last few seconds. Otherwise no count here can be trusted. */
    current: z.boolean(),
    /** Each names a server that does not answer, or what else keeps it from working. */
    problems: z.array(z.string()),
  }),
  flows: z.array(flow),
  participants: z.array(
    z.object({
      name: z.string(),
      consumerGroup: z.string(),
      lag: z.number().nullable(),
      /** Set while it is down or behind: the time of an event that it should have read by now. */
      lateSince: time.optional(),
      /** What it declares that this console is too old to read. */
      unread: z.string().optional(),
    }),
  ),
  /** All sagas, with those of no flow that is listed above. */
  counts: z.record(status, z.number()),
  stuckSagas: z.number(),
  stuck: z.array(
    holdup.extend({ sagas: z.number(), exampleSagaId: z.string(), holdsUpUndos: z.boolean().nullish() }),
  ),
  openDeadLetters: z.number(),
  deadLetters: z.array(deadLetterGroup),
  repairs: z.array(repair),
  /** What Kafka has lost lately, by participant. `records` were removed unread, and `time` is of the last note. */
  losses: z.array(
    z.object({
      type: z.enum(['records-lost', 'offset-lost']),
      participant: z.string(),
      topics: z.array(z.string()),
      records: z.number(),
      time,
    }),
  ),
});

export const holdupState = holdup.shape.state;
const sagaCount = z.object({ count: z.number(), isExact: z.boolean().describe('If not, there are more') });
export const sagaCounts = z.record(z.enum(['all', 'stuck', ...SAGA_STATUSES]), sagaCount);
/** `id` is spelt as it is stored. It is a saga's whole id, or the start of some. */
export const searchAnswer = z.object({ id: z.string().nullable(), isWhole: z.boolean() });

export const sagaPage = z.object({
  items: z.array(sagaSummary),
  ...neighbours,
  here: z.string().optional().describe('As `after`, it gives this page again, though newer sagas have come'),
});

export type Saga = z.infer<typeof saga>;
export type SagaSummary = z.infer<typeof sagaSummary>;
export type SagaPage = z.infer<typeof sagaPage>;
export type SagaCounts = z.infer<typeof sagaCounts>;
export type SearchAnswer = z.infer<typeof searchAnswer>;
export type TimelineItem = z.infer<typeof timelineEntry>;
export type Flow = z.infer<typeof flow>;
export type FlowEvent = z.infer<typeof flowEvent>;
export type Overview = z.infer<typeof overview>;
export type Incident = Overview['stuck'][number];
export interface Page<Item> {
  items: Item[];
  next: string | null;
  previous?: string;
}
