import { SAGA_STATUSES } from '@quadrille/core/internal/observe';
import { z } from 'zod';

export const text = z
  .string()
  .min(1)
  .max(256)
  .refine((value) => !value.includes('\0'), 'must not contain NUL');

const time = z.iso
  .datetime({ offset: true, error: 'must be a time such as 2025-01-31T03:00:00Z' })
  .refine((value) => Date.parse(value) >= 0, 'must not be before 1970');

/** A row's place in a list that is sorted by time and id. */
const cursor = z
  .string()
  .transform((value) => ({ time: value.slice(0, 24), id: value.slice(25) }))
  .pipe(z.object({ time, id: text }));

export function cursorOf(rowTime: string, id: string): string {
  return `${rowTime}_${id}`;
}

const limit = z.coerce.number().int().min(1).max(1000).default(50);
const after = cursor.optional().describe('The `next` of the page before');

/** A query string's empty values count as not given, as a form sends them. */
function query<Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<z.output<z.ZodObject<Shape>>> {
  const withoutBlanks = (given: unknown): object =>
    Object.fromEntries(Object.entries(given as object).filter(([, value]) => value !== ''));
  return z.preprocess(withoutBlanks, z.object(shape));
}

const byHandler = { participant: text.optional(), handler: text.optional(), cause: text.optional() };

export const sagaQuery = query({
  status: z.enum(SAGA_STATUSES).optional(),
  flow: text.optional(),
  id: text.optional().describe('The start of a saga id'),
  from: time.optional().describe('Started at or after'),
  to: time.optional().describe('Started before'),
  stuck: z.literal('true').optional(),
  owes: text.optional(),
  ...byHandler,
  limit,
  after,
});

// Strict, because a misspelt name would otherwise widen a discard to everything.
const deadLetterFilter = z.strictObject({
  ...byHandler,
  sagaId: text.optional(),
  until: time.optional().describe('Only those that died at or before this time'),
});

export const deadLetterQuery = query({ ...deadLetterFilter.shape, limit, after });
export const repairQuery = query({ limit, after: z.coerce.number().pipe(z.int32()).optional() });

const by = z.string().trim().max(100).optional().describe('Who is asking, for the record');
export const singleRepair = z.strictObject({ by }).nullish();
export const bulkRepair = z.strictObject({
  filter: deadLetterFilter.describe('`{}` selects every open dead letter'),
  rate: z.int().min(1).max(5000).default(100).describe('Commands a second'),
  by,
});

export type SagaQuery = z.output<typeof sagaQuery>;
export type DeadLetterQuery = z.output<typeof deadLetterQuery>;
export type DeadLetterFilter = z.output<typeof deadLetterFilter> & { id?: string };
