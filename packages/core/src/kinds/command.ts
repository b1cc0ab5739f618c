import { z } from 'zod';

/** The events of a command, which are all that a plan and the step that serves it share. */
export const commandShape = z.object({
  name: z.string(),
  asks: z.string(),
  succeeds: z.string(),
  refuses: z.string().optional(),
});

export type CommandDeclaration = z.infer<typeof commandShape>;

/** Where work stands against its flow's point of no return. Work before it has no phase. */
export const phaseShape = z.enum(['pivot', 'after-pivot']);

export type Phase = z.infer<typeof phaseShape>;

/** The two events, both without data, by which a plan takes a command back. */
export interface Recall {
  readonly asks: string;
  readonly answers: string;
}

/** A command is undone; a pivot can only be halted before it acts; what comes after it is never taken back. */
export function recallOf(command: string, phase: Phase | undefined): Recall | undefined {
  if (phase === 'after-pivot') return undefined;
  return phase === 'pivot'
    ? { asks: `${command}.halt`, answers: `${command}.halted` }
    : { asks: `${command}.undo`, answers: `${command}.undone` };
}
