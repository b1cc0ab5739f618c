import { constants } from 'node:os';
import { QuadrilleError } from '@quadrille/core';
import { StackError } from '@quadrille/testing';
import type { Command } from 'commander';
import { ShopError } from './service-process.ts';

/** Runs a command, and shows a failure that a person can mend without a stack. */
export async function runCommand(command: Command): Promise<void> {
  try {
    await command.parseAsync();
  } catch (error) {
    const isExpected =
      error instanceof ShopError || error instanceof StackError || error instanceof QuadrilleError;
    console.error(isExpected ? error.message : error);
    process.exitCode ||= 1;
  }
}

/** Aborts `ending` with the name of a signal. If that cuts `work` short, the exit status says so. */
export async function untilInterrupted(ending: AbortController, work: () => Promise<void>): Promise<void> {
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
  for (const name of signals) process.on(name, () => ending.abort(name));
  try {
    await work();
  } catch (error) {
    const name = signals.find((candidate) => candidate === ending.signal.reason);
    if (!name) throw ending.signal.reason ?? error;
    process.exitCode = 128 + constants.signals[name];
  }
}
