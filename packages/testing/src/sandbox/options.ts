import type { DatabaseAdapter, StartOptions, Transaction } from '@quadrille/core';
import type { StackOptions } from '../stack/stack.ts';

export interface SandboxOptions extends StackOptions {
  /** Of each topic. Default 2. */
  readonly partitions?: number;
}

/** What `start` takes, less what the sandbox supplies. Anything given here wins. */
export type StartOverrides<Deps, Tx> = Partial<StartOptions<Deps, Tx>> &
  (Transaction extends Tx ? unknown : { readonly database: DatabaseAdapter<Tx> }) &
  (undefined extends Deps ? unknown : { readonly deps: Deps });

/** The overrides may be left out when nothing in them is required. */
export type StartArguments<Deps, Tx> =
  Record<never, never> extends StartOverrides<Deps, Tx>
    ? [overrides?: StartOverrides<Deps, Tx>]
    : [overrides: StartOverrides<Deps, Tx>];
