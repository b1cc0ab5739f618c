import { merged } from '../../merged.ts';
import type { ManyContext, TransactionContext } from '../handler.ts';
import { type Outcome, outcomes } from '../outcome.ts';
import type { AnyDecider, Subject } from './decider.ts';
import { type Complain, WorkingRows } from './working-rows.ts';

/** What a context may carry besides. */
export interface RowWatcher {
  /** Told before `save`, if rows that other sagas could want have changed. */
  readonly onSharedRowsChanged?: () => Promise<void>;
  /** Told for which saga `keys` or `decide` threw. */
  readonly onFaultAt?: (position: number) => void;
}

type Shared = Omit<ManyContext<unknown, unknown, object>, 'sagas'> & RowWatcher;
type Decided = readonly (readonly [saga: Subject, result: unknown])[];

/** The two forms that the engine runs. */
export interface Forms {
  readonly run: (context: TransactionContext<unknown, unknown> & RowWatcher) => Promise<unknown>;
  readonly runMany: (context: ManyContext<unknown, unknown, object> & RowWatcher) => Promise<unknown[]>;
}

/** How one kind of work differs from the others. */
export interface Work {
  /** The fields of a lone saga's context that tell of the saga. */
  readonly fields: readonly string[];
  /** What `decide` gets besides. */
  readonly tools?: object;
  readonly isDropped?: (result: unknown) => boolean;
  /** What `save` gets of the sagas that were not dropped. */
  readonly saved: (decided: Decided) => object;
}

export const STEP: Work = {
  fields: ['data'],
  tools: outcomes,
  // The engine turns down a result that is no outcome, and `save` need not meet it first.
  isDropped: (result) => ((result as Outcome | undefined)?.outcome ?? 'refused') === 'refused',
  saved(decided) {
    const succeeded: object[] = [];
    const deferred: object[] = [];
    for (const [saga, result] of decided as readonly (readonly [Subject, Outcome])[]) {
      if (result.outcome === 'succeeded')
        succeeded.push(merged({ done: result.data, kept: result.kept }, saga));
      else deferred.push(merged({ outcome: result.outcome }, saga));
    }
    return { succeeded, deferred };
  },
};

/** Work that cannot refuse. */
export function sure(...fields: string[]): Work {
  return {
    fields,
    saved: (decided) => ({ sagas: decided.map(([saga, result]) => merged({ result }, saga)) }),
  };
}

/** A lone saga is a group of one, so the two forms cannot differ in their rules. */
export function formsOf(decider: AnyDecider, work: Work, complain: Complain): Forms {
  const { keys: keysOf, load, decide, save } = decider;

  function unlessAsync<Result>(part: 'keys' | 'decide', result: Result): Result {
    if (!(result instanceof Promise)) return result;
    // A rejection that nobody hears would end the process.
    result.catch(() => {});
    throw complain(asyncMistake(part));
  }

  function namedBy(saga: Subject, deps: unknown): readonly string[] {
    if (!keysOf) return load ? [saga.sagaId] : [];
    const named = unlessAsync('keys', keysOf(merged({ deps }, saga)));
    const keys = Array.isArray(named) ? named : [named];
    if (keys.every((key) => typeof key === 'string')) return keys;
    throw complain('has "keys" that gave something other than strings. Convert each, or give [] for none.');
  }

  async function handle(context: Shared, sagas: readonly Subject[]): Promise<unknown[]> {
    const { tx, deps, begin, cancel, statusOf, resolve, answer } = context;
    const named = forEachOf(sagas, context, (saga) => namedBy(saga, deps));
    const wanted = new Set<string>();
    for (const each of named) for (const key of each) wanted.add(key);
    const keys = [...wanted].toSorted();
    const loaded = load && keys.length > 0 ? await load({ tx, deps, keys: [...keys] }) : new Map();
    const working = new WorkingRows(wanted, loaded, complain);

    const kept: Decided[number][] = [];
    const results = forEachOf(sagas, context, (saga, index) => {
      const draft = working.draft(named[index] ?? []);
      const result = unlessAsync('decide', decide?.(merged({ deps, rows: draft.rows }, work.tools, saga)));
      if (work.isDropped?.(result)) return result;
      draft.keep();
      kept.push([saga, result]);
      return result;
    });

    const changed = working.changed(keys);
    if (changed.size > 0 && !save) throw complain('changed a row, but has no "save". Add one.');
    if (context.onSharedRowsChanged && keysOf && [...changed.keys()].some((key) => loaded.has(key)))
      await context.onSharedRowsChanged();
    if (kept.length > 0)
      await save?.({ tx, deps, begin, cancel, statusOf, resolve, answer, changed, ...work.saved(kept) });
    return results;
  }

  return {
    async run(context) {
      const { sagaId, ask } = context;
      const saga: Subject = ask ? { sagaId, ask } : { sagaId };
      for (const field of work.fields) Reflect.set(saga, field, Reflect.get(context, field));
      return (await handle(context, [saga]))[0];
    },
    runMany: (context) => handle(context, context.sagas),
  };
}

function forEachOf<Result>(
  sagas: readonly Subject[],
  { onFaultAt }: RowWatcher,
  work: (saga: Subject, position: number) => Result,
): Result[] {
  return sagas.map((saga, position) => {
    try {
      return work(saga, position);
    } catch (error) {
      onFaultAt?.(position);
      throw error;
    }
  });
}

export function asyncMistake(part: 'keys' | 'decide'): string {
  return `has a "${part}" that is async. Read in "load" and write in "save", or use "run".`;
}
