import type { Duration, Transaction } from '@quadrille/core';
import { DrivenInstance } from '@quadrille/core/internal/driver';
import type { Definition } from '@quadrille/core/internal/flows';
import { pino } from 'pino';
import type { Connect } from './scratch-database.ts';
import type { Virtual } from './virtual.ts';

/** How a participant is run with no broker. */
export type InstanceOptions<Deps, Tx> = {
  /** The retry schedule of handlers that set none. */
  readonly retry?: readonly Duration[];
  /**
   * Makes your ORM's adapter for the scratch database, and may run that ORM's migrations there.
   * It is called once. If the adapter has a `close`, that is called before the database is dropped.
   */
  readonly connect?: Connect<Tx>;
} & (Transaction extends Tx ? unknown : { readonly connect: Connect<Tx> }) &
  (undefined extends Deps ? { readonly deps?: Deps } : { readonly deps: Deps });

/** The options may be left out when nothing in them is required. */
export type OptionalIfEmpty<Options> =
  Record<never, never> extends Options ? [options?: Options] : [options: Options];

export type AnyInstanceOptions = InstanceOptions<unknown, unknown>;

type DriverOptions = Parameters<typeof DrivenInstance.start>[1];

/** Starts an instance of the real runtime on virtual time. */
export function drive(
  definition: Definition,
  { deps, retry }: AnyInstanceOptions,
  virtual: Virtual,
  options: Pick<DriverOptions, 'database' | 'registry' | 'transport' | 'groupCommit' | 'onCommitted'>,
): Promise<DrivenInstance> {
  const level = process.env.LOG_LEVEL?.trim().toLowerCase() || 'silent';
  return DrivenInstance.start(definition, {
    ...options,
    deps,
    retry,
    log: pino({ level }, process.stdout).child({ participant: definition.name }),
    now: () => virtual.now,
    random: virtual.random,
    newId: () => virtual.newId(),
  });
}
