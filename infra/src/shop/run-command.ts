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
