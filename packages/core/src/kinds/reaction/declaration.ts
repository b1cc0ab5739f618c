import { z } from 'zod';

export const reactionShape = z.object({
  kind: z.literal('reaction'),
  name: z.string(),
  /** What the code calls it, if it was renamed. `name` is what it is stored under. */
  knownAs: z.string().optional(),
  /** Any one of these. */
  on: z.array(z.string()),
  once: z.enum(['per-event', 'per-saga']),
  emits: z.array(z.string()),
  from: z.literal('now').optional(),
  retired: z.boolean().optional(),
});

export type ReactionDeclaration = z.infer<typeof reactionShape>;
