import { z } from 'zod';

export const reactionShape = z.object({
  kind: z.literal('reaction'),
  name: z.string(),
  /** Any one of these. */
  on: z.array(z.string()),
  once: z.enum(['per-event', 'per-saga']),
  emits: z.array(z.string()),
  from: z.literal('now').optional(),
  retired: z.boolean().optional(),
});

export type ReactionDeclaration = z.infer<typeof reactionShape>;
