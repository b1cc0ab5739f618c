import { z } from 'zod';

export const flowShape = z.object({
  name: z.string(),
  version: z.number(),
  starts: z.string(),
  completes: z.string(),
  cancels: z.string(),
});

export type FlowDeclaration = z.infer<typeof flowShape>;
