import { z } from 'zod';
import { type CommandDeclaration, commandShape } from '../command.ts';
import { flowShape } from '../flow.ts';
import { awaitedShape } from '../join.ts';

export interface AskNode {
  readonly type: 'ask' | 'pivot';
  readonly name: string;
  readonly command: CommandDeclaration;
  readonly timeoutMs?: number;
}

export interface WhenNode {
  readonly type: 'when';
  readonly name: string;
  readonly steps: readonly PlanNode[];
}

export interface EachNode {
  readonly type: 'each';
  readonly name: string;
  readonly atOnce?: number;
  readonly steps: readonly PlanNode[];
}

export interface TogetherNode {
  readonly type: 'together';
  readonly branches: readonly (readonly PlanNode[])[];
}

/** A plan is a list of these, done in order. No two of one plan have the same name. */
export type PlanNode = AskNode | WhenNode | EachNode | TogetherNode;

const steps: z.ZodType<readonly PlanNode[]> = z.lazy(() =>
  z.array(
    z.discriminatedUnion('type', [
      z.object({
        type: z.enum(['ask', 'pivot']),
        name: z.string(),
        command: commandShape,
        timeoutMs: z.number().optional(),
      }),
      z.object({ type: z.literal('when'), name: z.string(), steps }),
      z.object({ type: z.literal('each'), name: z.string(), atOnce: z.number().optional(), steps }),
      z.object({ type: z.literal('together'), branches: z.array(steps) }),
    ]),
  ),
);

export const planShape = z.object({
  kind: z.literal('plan'),
  name: z.string(),
  flow: flowShape,
  deadlineMs: z.number(),
  /** The plan of the flow's version, and of each earlier one that may still have sagas. */
  plans: z.array(z.object({ version: z.number(), steps })),
  /** Earlier versions in which the flow had no plan. */
  choreographed: z.array(
    z.object({ version: z.number(), completeOn: awaitedShape, cancelOn: z.array(z.string()) }),
  ),
});

export type PlanDeclaration = z.infer<typeof planShape>;
