import { SAGA_STATUSES } from '@quadrille/core/internal/observe';
import { z } from 'zod';
import { holdupState } from './shapes.ts';

const longText = z
  .string()
  .min(1)
  .max(2000)
  .refine((value) => !value.includes('\0'), 'must not contain NUL');

export const text = longText.max(256);

/** What a filter on `owes`, `work` or `cause` is given, to match holdups that have none. */
export const NONE = '-';

export const time = z.iso
  .datetime({ offset: true, error: 'must be a time such as 2025-01-31T03:00:00Z' })
  .refine((value) => Date.parse(value) >= 0, 'must not be before 1970');

/** A row's place in a list that is sorted by time and id. */
const cursor = z
  .string()
  .transform((value) => ({ time: value.slice(0, 24), id: value.slice(25) }))
  .pipe(z.object({ time, id: longText }));

export function cursorOf(rowTime: string, id: string): string {
  return `${rowTime}_${id}`;
}

export const limit = z.coerce.number().int().min(1).max(1000).default(50);
export const after = cursor.optional().describe('The `next` of the page before');
export const before = cursor.optional().describe('The `previous` of the page after. It overrides `after`');

/** A query string's empty values count as not given, as a form sends them. */
export function query<Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<z.output<z.ZodObject<Shape>>> {
  const withoutBlanks = (given: unknown): object =>
    Object.fromEntries(Object.entries(given as object).filter(([, value]) => value !== ''));
  return z.preprocess(withoutBlanks, z.object(shape));
}

export const byHandler = { participant: text.optional(), handler: text.optional(), cause: text.optional() };

const sagaFilter = {
  flow: text.optional(),
  id: longText.optional().describe('The start of a saga id'),
  time: z
    .enum(['started', 'ended'])
    .default('started')
    .describe('What sorts the list, and what `from` and `to` apply to. `ended` lists only sagas that have'),
  from: time.optional().describe('At or after'),
  to: time.optional().describe('Before'),
  state: holdupState.optional(),
  owes: text.optional().describe(`The event that is owed, or \`${NONE}\` for work that owes none`),
  work: text.optional().describe('The kind of work that is held up, such as `undo` or `confirm`'),
  ask: text.optional().describe('The name of an ask of a plan'),
  ...byHandler,
};

export const sagaCountQuery = query(sagaFilter);
export const sagaQuery = query({
  status: z.enum(SAGA_STATUSES).optional(),
  stuck: z.literal('true').optional(),
  ...sagaFilter,
  limit,
  after,
  before,
});
export const searchQuery = z.object({ text: longText.describe('An id, its start, or a line that has it') });

export type Cursor = z.output<typeof cursor>;
export type SagaFilter = z.output<typeof sagaCountQuery>;
export type SagaQuery = z.output<typeof sagaQuery>;
