import type { Participant } from '@quadrille/core';
import { definitionOf } from '@quadrille/core/internal/flows';
import type { AnyInstanceOptions, InstanceOptions, OptionalIfEmpty } from '../scratch/drive.ts';
import { ScratchDatabase } from '../scratch/scratch-database.ts';
import { findPostgres, type ScratchOptions } from '../scratch/server.ts';
import { type Given, scenario } from './scenario.ts';
import { Subject } from './subject.ts';

export interface Specification<Tx> extends Given<Tx> {
  /** Drops the database. Safe to repeat. */
  readonly close: () => Promise<void>;
}

const unclosed = new Set<() => Promise<void>>();

function closeForgotten(): void {
  if (unclosed.size === 0) return;
  // An idle connection does not keep the process alive while it closes.
  const alive = setInterval(() => {}, 1000);
  void Promise.allSettled([...unclosed].map((close) => close())).then(() => clearInterval(alive));
}

/** Given/when/then for one participant's real handlers, against Postgres, with no broker. */
export async function specify<Deps, Tx>(
  participant: Participant<Deps, Tx>,
  ...[given]: OptionalIfEmpty<InstanceOptions<NoInfer<Deps>, NoInfer<Tx>> & ScratchOptions>
): Promise<Specification<Tx>> {
  const options = (given ?? {}) as AnyInstanceOptions & ScratchOptions;
  const definition = definitionOf(participant);
  const scratch = await ScratchDatabase.create(await findPostgres(options), definition, options.connect);

  // Scenarios share the database, so those of concurrent tests take turns.
  let last: Promise<unknown> = Promise.resolve();
  const inTurn = (work: () => Promise<void>): Promise<void> => {
    const done = last.then(work);
    last = done.catch(() => {});
    return done;
  };
  let closed: Promise<void> | undefined;
  const empty = scenario((use) => inTurn(async () => use(await Subject.open(definition, options, scratch))));
  const close = (): Promise<void> => {
    unclosed.delete(close);
    return (closed ??= inTurn(() => scratch.drop()));
  };
  unclosed.add(close);
  process.off('beforeExit', closeForgotten).on('beforeExit', closeForgotten);
  return { ...(empty as Given<Tx>), close };
}
