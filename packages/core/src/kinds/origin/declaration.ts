import { z } from 'zod';
import { flowShape } from '../flow.ts';
import { awaitedShape } from '../join.ts';

export const originShape = z.object({
  kind: z.literal('origin'),
  name: z.string(),
  flow: flowShape,
  completeOn: awaitedShape,
  cancelOn: z.array(z.string()),
  /** Its point of no return, for sagas of flow version `since` and later. `emits` is the go-ahead. */
  commit: z
    .object({ since: z.number(), on: awaitedShape, emits: z.string(), refusal: z.string().optional() })
    .optional(),
  deadlineMs: z.number(),
});

export type OriginDeclaration = z.infer<typeof originShape>;
