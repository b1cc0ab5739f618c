import { openDatabase, ScratchTables } from '@quadrille/core/internal/driver';
import { declarationOf, type Definition, modelOf, topologyOf } from '@quadrille/core/internal/flows';
import { EXIT, messageOf, UsageError } from '../../terminal/errors.ts';
import { count, drained, inform, print, printJsonLine, safe } from '../../terminal/output.ts';
import { withProgress } from '../../terminal/progress.ts';
import { inBatches } from '../../topics/pace.ts';
import { isEverything, type Selection, type Source } from '../selection.ts';
import { Advice } from './advice.ts';
import { describeFact, differences, type Fact, recordedFacts } from './facts.ts';
import { historyReader, isWhole } from './history.ts';
import { type Move, planSaga } from './plan.ts';
import { Player } from './player.ts';
import type { IntoOptions, Preparation } from './preparation.ts';
import { copyDatabase, withScratch } from './scratch.ts';
import { type SagaFact, Workbook } from './workbook.ts';

/** How long before its start, by the origin's clock, a saga's records are looked for. */
const CLOCK_ALLOWANCE_MS = 600_000;

/** Replays the selected sagas into a participant's handlers, and prints those that differ. Returns how many ran. */
export function replayInto(
  { definition, harness, server, seedSql }: Preparation,
  source: Source,
  selection: Selection,
  options: IntoOptions,
): Promise<number> {
  return withScratch(server, options.keep === true, async ({ url, client }) => {
    const workbook = await Workbook.open(client);
    await load(workbook, source, selection);
    const sagas = await plan(workbook, source, definition);
    if (sagas === 0) return 0;
    if (options.copy) await copyDatabase(options.copy, url);

    const database = openDatabase<unknown>((await harness.database?.(url)) ?? url);
    try {
      const player = await Player.open({ definition, database, registry: source.registry, harness });
      if (seedSql) await seed(url, seedSql);
      const known = await forget(new ScratchTables(database), workbook, definition);
      if (known > 0) {
        inform(
          `warning: the copy had already handled ${count(known, 'saga')} of these. They run again, on tables that hold what they did the first time.`,
        );
      }
      for await (const moves of inBatches(withProgress('Events replayed', workbook.moves()))) {
        const facts: SagaFact[] = [];
        for (const move of moves) facts.push(...(await player.play(move)));
        await workbook.addFacts('replayed', facts);
      }
      const advice = new Advice(definition, options);
      const changed = await report(workbook, definition, options, advice);
      if (changed > 0) for (const line of advice.lines()) inform(line);
      if (player.standIns > 0)
        inform(`${count(player.standIns, 'recorded verdict')} stood in for calls and waits.`);
      inform(
        `Replayed ${count(sagas, 'saga')} into ${definition.name}: ${count(changed, 'differs', 'differ')}.`,
      );
      return sagas;
    } finally {
      await database.close();
      await harness.close?.();
    }
  });
}

/** Half a saga would always differ, so the selection picks sagas, and each is loaded whole. */
async function load(workbook: Workbook, source: Source, selection: Selection): Promise<void> {
  const { saga, ...range } = selection;
  let began = Infinity;
  for await (const batch of isEverything(range)
    ? []
    : inBatches(withProgress('Events selected', source.read(selection)))) {
    await workbook.choose(batch);
    began = Math.min(began, ...batch.map(({ sagaStart, time }) => sagaStart ?? time));
  }
  if (!isEverything(range) && began === Infinity) return;
  const since = isEverything(range) ? undefined : began - CLOCK_ALLOWANCE_MS;
  await workbook.addHistory(
    withProgress('Records loaded', source.read({ saga, since, notes: true })),
    since !== undefined,
  );
}

async function plan(workbook: Workbook, { registry }: Source, definition: Definition): Promise<number> {
  const declaration = declarationOf(definition);
  const historyOf = historyReader(declaration);
  const handlers = declaration.handlers.map(modelOf);
  const partial = { sagas: 0, example: '' };
  let planned = 0;
  for await (const sagas of inBatches(withProgress('Sagas prepared', workbook.histories()))) {
    const moves: Move[][] = [];
    const facts: SagaFact[] = [];
    for (const { sagaId, entries } of sagas) {
      const history = historyOf(entries);
      if (!handlers.every((handler) => isWhole(history, handler))) {
        Object.assign(partial, { sagas: partial.sagas + 1, example: sagaId });
        continue;
      }
      const own = planSaga(sagaId, history, handlers);
      if (own.length === 0) continue;
      moves.push(own);
      for (const fact of await recordedFacts(definition, registry, history)) facts.push([sagaId, fact]);
    }
    planned += moves.length;
    await workbook.addMoves(moves.flat());
    await workbook.addFacts('recorded', facts);
  }
  if (partial.sagas > 0) {
    inform(
      safe(
        `warning: left out ${count(partial.sagas, 'saga')} whose record is not whole, such as ${partial.example}.`,
      ),
    );
  }
  return planned;
}

/** What a copied database knows of the replayed sagas would make its participant skip them. Returns how many it knew. */
async function forget(tables: ScratchTables, workbook: Workbook, participant: Definition): Promise<number> {
  let known = 0;
  for await (const sagaIds of inBatches(workbook.sagaIds()))
    known += await tables.forgetSagas(participant, sagaIds);
  await tables.forgetWork();
  return known;
}

/** On a connection of its own, since a dump's `set search_path` would outlive it. */
async function seed(url: string, sql: string): Promise<void> {
  const database = openDatabase({ url, poolSize: 1 });
  try {
    await database.transaction((session) => session.query(sql), { timeoutMs: 0, lockTimeoutMs: 0 });
  } catch (cause) {
    throw new UsageError(
      `The seed failed: ${messageOf(cause)}. It runs after the migrations, and must be plain SQL.`,
      { cause },
    );
  } finally {
    await database.close();
  }
}

async function report(
  workbook: Workbook,
  definition: Definition,
  { ignore = [], json }: IntoOptions,
  advice: Advice,
): Promise<number> {
  const { renamed } = topologyOf([declarationOf(definition)]);
  const named = (fact: Fact): Fact =>
    fact.kind === 'event'
      ? fact
      : { ...fact, handler: renamed({ ...fact, participant: definition.name }).handler };
  let changed = 0;
  for await (const { sagaId, ...facts } of workbook.facts()) {
    const { recorded, replayed } = differences(facts.recorded.map(named), facts.replayed.map(named), ignore);
    if (recorded.length + replayed.length === 0) continue;
    changed++;
    advice.consider(replayed);
    process.exitCode = EXIT.problems;
    if (json) printJsonLine({ sagaId, recorded, replayed });
    else {
      print(safe(sagaId));
      for (const fact of recorded) print(safe(`  - ${describeFact(fact)}`));
      for (const fact of replayed) print(safe(`  + ${describeFact(fact)}`));
    }
    await drained();
  }
  return changed;
}
