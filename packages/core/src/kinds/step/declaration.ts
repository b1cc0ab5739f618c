import { z } from 'zod';
import { phaseShape } from '../command.ts';
import { flowShape } from '../flow.ts';
import { awaitedShape } from '../join.ts';

export const stepShape = z.object({
  kind: z.literal('step'),
  name: z.string(),
  /** What the code calls it, if it was renamed. `name` is what it is stored under. */
  knownAs: z.string().optional(),
  flow: flowShape,
  on: awaitedShape,
  succeeds: z.string(),
  refuses: z.string().optional(),
  /** The flow's `cancels` event undoes the step too, and is not listed here. */
  undo: z.object({ on: z.array(z.string()), emits: z.string() }).optional(),
  effect: z.object({ lookup: z.boolean(), reverse: z.boolean() }).optional(),
  phase: phaseShape.optional(),
  /** `on`, `succeeds`, `refuses` and `undo` are then the command's. With `lacksUndo`, its undo only answers. */
  serves: z.object({ command: z.string(), lacksUndo: z.boolean().optional() }).optional(),
  timeoutMs: z.number().optional(),
  /** Counted from the start of a wait, shortest first. */
  remindAfterMs: z.array(z.number()).optional(),
  /** How long it keeps a verdict that comes before it waits. */
  keepAnswersMs: z.number().optional(),
  from: z.literal('now').optional(),
  since: z.number().optional(),
  until: z.number().optional(),
  retired: z.boolean().optional(),
});

export type StepDeclaration = z.infer<typeof stepShape>;
