import { z } from 'zod';
import { flowShape } from '../flow.ts';
import { awaitedShape } from '../join.ts';

export const originShape = z.object({
  kind: z.literal('origin'),
  name: z.string(),
  flow: flowShape,
  completeOn: awaitedShape,
  cancelOn: z.array(z.string()),
  deadlineMs: z.number(),
});

export type OriginDeclaration = z.infer<typeof originShape>;
