import { z } from 'zod';

// What several of the API's answers have in common.

export const time = z.iso.datetime();
export const ask = z.string().optional();
export const cause = z.object({ kind: z.string(), message: z.string(), stack: z.string().optional() });
export const place = z.object({
  topic: z.string(),
  partition: z.number(),
  offset: z.number(),
  bytes: z.number(),
});
export const handler = z.object({ participant: z.string(), handler: z.string() });
/** A page's cursors. The first page has no `previous`. */
export const neighbours = { next: z.string().nullable(), previous: z.string().optional() };
