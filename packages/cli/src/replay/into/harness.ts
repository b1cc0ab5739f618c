import type { DatabaseAdapter } from '@quadrille/core';
import { type Definition, modelOf } from '@quadrille/core/internal/flows';
import { importModule } from '../../project/participants.ts';
import { UsageError } from '../../terminal/errors.ts';

type Handler = NonNullable<ReturnType<Definition['handlers']['get']>>;

/** What the module given to `--setup` may export. */
export interface Harness {
  /** What handlers get as `deps`. */
  readonly deps?: unknown;
  /** Writes what the application writes in the transaction that begins a saga. */
  readonly begin?: (context: { tx: unknown; sagaId: string; flow: string; data: unknown }) => unknown;
  /** For a participant with a `Tx` of its own: an adapter on the scratch database. */
  readonly database?: (url: string) => DatabaseAdapter<unknown> | Promise<DatabaseAdapter<unknown>>;
  /** Closes what the module has opened. */
  readonly close?: () => unknown;
}

export async function loadHarness(module: string | undefined): Promise<Harness> {
  if (module === undefined) return {};
  const exported = await importModule(module);
  const hooks = ['begin', 'database', 'close'].filter((name) => name in exported);
  if (
    hooks.every((name) => typeof exported[name] === 'function') &&
    (hooks.length > 0 || 'deps' in exported)
  ) {
    return exported;
  }
  throw new UsageError(`${module} must export "deps", or a function named "begin", "database" or "close".`);
}

/** The participant with no way to the outside world, no retries, and no handler that ignores older sagas. */
export function disarmed(definition: Definition): Definition {
  const handlers = [...definition.handlers].map(([name, handler]) => [name, disarm(handler)] as const);
  return { ...definition, handlers: new Map(handlers) };
}

function disarm(handler: Handler): Handler {
  const { declaration, options } = handler;
  const done = (): Promise<boolean> => Promise.resolve(true);
  const never = (): Promise<never> => Promise.reject(new Error('A replay makes no calls.'));
  const real = 'effect' in options ? options.effect : undefined;
  const record = real && 'record' in real ? real.record : undefined;
  // A call that ends in a verdict waits for the recorded one. Any other is taken as made.
  const effect = real && (givesVerdicts(handler) ? { call: never, reverse: done, record } : { call: done });
  return {
    ...handler,
    declaration: { ...declaration, from: undefined },
    options: { ...options, retry: [], effect },
  } as Handler;
}

export function givesVerdicts({ declaration }: Handler): boolean {
  return modelOf(declaration).outputs.some(({ role }) => role === 'success');
}
