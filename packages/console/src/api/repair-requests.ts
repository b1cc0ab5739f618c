import { z } from 'zod';
import { OUTCOMES } from '../repair/wire.ts';
import { after, before, byHandler, limit, query, text, time } from './requests.ts';

// Strict, because a misspelt name would otherwise widen a discard to everything.
const deadLetterFilter = z.strictObject({
  id: text.optional(),
  ...byHandler,
  sagaId: text.optional(),
  until: time.optional().describe('Only those that died at or before this time'),
});
const filter = deadLetterFilter.describe('`{}` selects every open dead letter');
const repairId = z.coerce.number().pipe(z.int32());

export const deadLetterParams = z.object({ id: text });
export const repairParams = z.object({ id: repairId });
export const causesQuery = query(deadLetterFilter.shape);
export const deadLetterQuery = query({ ...deadLetterFilter.shape, limit, after, before });
export const repairQuery = query({ limit, after: repairId.optional(), before: repairId.optional() });
export const repairedQuery = query({
  outcome: z.enum(OUTCOMES).optional(),
  limit,
  after: text.optional(),
  before: text.optional(),
});

const by = z.string().trim().max(100).optional().describe('Who is asking, for the record');
export const onlyBy = z.strictObject({ by }).nullish();
export const selectionRequest = z.strictObject({ filter });
export const bulkRepair = z.strictObject({
  filter,
  selection: z.guid().optional().describe('Only the dead letters of this selection'),
  rate: z.int().min(1).max(5000).default(100).describe('Commands a second'),
  by,
});

export type DeadLetterFilter = z.output<typeof deadLetterFilter>;
export type DeadLetterQuery = z.output<typeof deadLetterQuery>;
export type RepairedQuery = z.output<typeof repairedQuery>;
