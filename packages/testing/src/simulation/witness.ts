import type { EventType } from '@quadrille/core';
import type { Definition } from '@quadrille/core/internal/flows';
import { asReceived } from '@quadrille/core/internal/wire';
import { pino } from 'pino';
import type { ScratchDatabase } from '../scratch/scratch-database.ts';
import type { Violation } from './moves.ts';
import { type Handler, outcomeOf, type Outside } from './outside.ts';
import type { Saboteur } from './saboteur.ts';
import { differenceBetween, holdsRowLock, onTrial, type Saga } from './set-forms.ts';

export interface Watchers {
  readonly scratch: ScratchDatabase;
  readonly saboteur: Saboteur;
  readonly outside: Outside;
  readonly report: (violation: Violation) => void;
  readonly tick: () => number;
  readonly onCompared: (form: string) => void;
}

interface OneContext extends Saga {
  readonly tx: unknown;
}

interface ManyContext {
  readonly tx: unknown;
  readonly sagas: readonly Saga[];
}

/** A piece of a handler that runs in a transaction. */
interface Part {
  /** What the evidence calls it. A step's `run` goes by its outcome. */
  readonly deed: string;
  readonly one: (context: never) => unknown;
  readonly many?: (context: never) => Promise<unknown>;
  /** A result as its receivers would see it. Left out where results are not used. */
  readonly seen?: (result: never) => unknown;
}

const RECORD = `
  insert into quadrille_test.evidence (handler, saga_id, ask, deed, event_id, tick)
  select $1, *, $6 from unnest($2::text[], $3::text[], $4::text[], $5::text[])`;
const SILENT = pino({ level: 'silent' }, process.stdout);
const nothing = (): void => {};

/**
 * The same participant, with handlers that leave evidence in their own transaction. It commits if
 * and only if their writes do, whatever the runtime's tables say.
 */
export function witnessed(definition: Definition, watchers: Watchers): Definition {
  const handlers = [...definition.handlers].map(([name, handler]) => {
    const options = optionsOf(`${definition.name}/${name}`, handler, watchers);
    return [name, { ...handler, options: { ...handler.options, ...options } } as Handler] as const;
  });
  return { ...definition, handlers: new Map(handlers) };
}

function optionsOf(id: string, handler: Handler, watchers: Watchers): object {
  const plain = (deed: string, one: Part['one'] = nothing): unknown => watch(id, { deed, one }, watchers).run;
  const emitting = (
    deed: string,
    part: { run: Part['one']; runMany?: Part['many'] },
    event: EventType,
  ): object => {
    const seen = (data: unknown): unknown => asReceived(event, data);
    return { ...part, ...watch(id, { deed, one: part.run, many: part.runMany, seen }, watchers) };
  };
  if (handler.kind === 'origin' || handler.kind === 'plan') {
    const { options, flow } = handler;
    const commit = handler.kind === 'origin' ? handler.options.commit : undefined;
    return {
      commit: commit && emitting('commit', commit, commit.emits),
      complete: emitting('complete', options.complete, flow.completes),
      cancel: emitting('cancel', options.cancel, flow.cancels),
    };
  }

  const effect: Record<string, unknown> | undefined = handler.options.effect && { ...handler.options.effect };
  for (const purpose of ['call', 'lookup', 'reverse'] as const) {
    const ask = effect?.[purpose] as (() => Promise<unknown>) | undefined;
    if (effect && ask) effect[purpose] = watchers.outside.between(id, handler, purpose, ask);
  }
  if (handler.kind === 'reaction') {
    const { run: one = nothing, runMany: many } = handler.options;
    return { effect, ...watch(id, { deed: 'react', one, many }, watchers) };
  }

  const { run, runMany, undo, confirm = nothing, confirmMany, timeout, succeeds, refuses } = handler.options;
  const { remind, early, record } = handler.options;
  const seen = (result: { outcome: string; data?: unknown }): unknown => {
    const event = { succeeded: succeeds, refused: refuses }[result.outcome];
    return event ? { ...result, data: asReceived(event, result.data) } : result;
  };
  const one = run ?? (({ call }: { call: () => unknown }): unknown => call());
  const confirming = watch(id, { deed: 'confirm', one: confirm, many: confirmMany }, watchers);
  return {
    ...watch(id, { deed: 'run', one, many: runMany, seen }, watchers),
    effect: effect && { ...effect, record: plain('record', handler.options.effect?.record) },
    timeout: timeout && { ...timeout, run: plain('timeout', timeout.run) },
    remind: remind && { ...remind, run: plain('remind', remind.run) },
    early: early && { ...early, unused: plain('unused', early.unused) },
    record: record && plain('record', record),
    abandon: plain('abandon', handler.options.abandon),
    undo: undo && emitting('undo', undo, undo.emits),
    confirm: confirming.run,
    confirmMany: confirming.runMany,
  };
}

function watch(
  id: string,
  { deed, one, many, seen }: Part,
  { scratch, saboteur, report, tick, onCompared }: Watchers,
): { run: unknown; runMany: unknown } {
  const deedOf = (result: unknown): string => (deed === 'run' ? String(outcomeOf(result)) : deed);

  async function record(tx: unknown, deeds: readonly (Saga & { deed: string })[]): Promise<void> {
    const columns = (['sagaId', 'ask', 'deed'] as const).map((name) => deeds.map((each) => each[name]));
    const eventIds = deeds.map(({ event }) => event?.id);
    await scratch.handlers.join(tx).query(RECORD, [id, ...columns, eventIds, tick()]);
  }

  const checkingLocks = <Context extends { tx: unknown }>(context: Context): Context => ({
    ...context,
    async onSharedRowsChanged(): Promise<void> {
      if (await holdsRowLock(scratch.handlers.join(context.tx), scratch.tables)) return;
      const message = `The ${deed} of ${id} changes rows that its "load" did not lock, so two transactions could overwrite each other. Read them with "order by … for update".`;
      report({ rule: 'rows-unlocked', subject: id, message });
    },
  });

  // An injected failure comes after the handler's writes, so that there is something to roll back.
  async function run(context: OneContext): Promise<unknown> {
    const result = await one(checkingLocks(context) as never);
    await record(context.tx, [{ ...context, deed: deedOf(result) }]);
    saboteur.maybeFail();
    return result;
  }

  async function runMany({ sagas, ...shared }: ManyContext): Promise<unknown> {
    const session = scratch.handlers.join(shared.tx);
    const all = async (some: readonly Saga[], context = shared): Promise<readonly unknown[]> => {
      const results = await many?.({ ...context, sagas: some } as never);
      return seen ? (results as unknown[]) : some.map(nothing);
    };
    const difference = await differenceBetween(
      {
        session,
        tables: scratch.tables,
        async one(saga) {
          const [tried, published] = onTrial(saga);
          const result = await one({ ...shared, log: SILENT, ...tried } as never);
          return seen ? seen(result as never) : published;
        },
        async many(some) {
          const trials = some.map(onTrial);
          const results = await all(trials.map(([tried]) => tried));
          return results.map((result, index) => (seen ? seen(result as never) : trials[index]?.[1]));
        },
      },
      sagas,
    );
    onCompared(`${id} ${deed}`);
    const message = `The set-based form of ${deed} in ${id} differs from the plain form ${difference}`;
    if (difference) report({ rule: 'forms-differ', subject: id, message });

    const results = await all(sagas, checkingLocks(shared));
    const kept = sagas
      .map((saga, index) => ({ ...saga, deed: deedOf(results[index]) }))
      .filter((each) => each.deed !== 'refused');
    await record(shared.tx, kept);
    saboteur.maybeFail();
    return results;
  }

  return { run, runMany: many && runMany };
}
