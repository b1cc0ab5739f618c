import { DEFAULT_PATIENCE_MS, foldSagas, holdupsOf, type SagaView } from '@quadrille/core/internal/observe';
import { ownTopics } from '@quadrille/core/internal/wire';
import { UNDISCARDABLE } from '../dead-letters/show.ts';
import { print, printJson, safe } from '../terminal/output.ts';
import { printTable } from '../terminal/table.ts';
import { isoTime, span } from '../terminal/times.ts';
import type { System } from '../topics/connect.ts';
import { backlogsOf, unreadIn } from '../topics/lag.ts';
import { describeNote, eventJson, noteJson } from '../topics/lines.ts';
import { describePayload, payloadReader } from '../topics/payloads.ts';
import { isNote, type Recorded, recordedIn } from '../topics/recorded.ts';
import { summaryJson } from './summary.ts';
import { forAsks, heldUpIn, owedBy, PHASES, worthTelling } from './words.ts';

/** Shows each saga that has the id. JSON has room for one: that of `flow`, or else the one that began last. */
export async function showSaga(
  system: System,
  id: string,
  { flow, json }: { readonly flow?: string; readonly json?: boolean },
): Promise<void> {
  const all = await readSagas(system, id);
  const chosen = all.filter((saga) => saga.flow === (flow ?? saga.flow));
  if (chosen.length === 0) {
    const flows = all.map((saga) => saga.flow).join(', ');
    throw new Error(
      `No saga of the flow "${flow}" has the id ${JSON.stringify(id)}. These flows use it: ${flows}.`,
    );
  }
  for (const [index, saga] of (json ? chosen.slice(-1) : chosen).entries()) {
    if (index > 0) print();
    await printSaga(
      system,
      id,
      saga,
      all.filter((other) => other !== saga),
      json,
    );
  }
}

async function printSaga(
  system: System,
  id: string,
  saga: SagaView<Recorded>,
  others: readonly SagaView[],
  json: boolean | undefined,
): Promise<void> {
  const read = payloadReader(system.registry);
  const hasAsks = saga.asks.size > 0;
  const entries = [];
  for (const entry of saga.timeline) {
    const { participant, handler } = entry;
    const row = [`+${span(entry.time - saga.startedAt)}`, [participant, handler].filter(Boolean).join('/')];
    if (hasAsks) row.push(entry.ask ?? '');
    if (entry.kind === 'note') {
      entries.push({
        json: noteJson(entry.note),
        row: [...row, `[${entry.type}]`, describeNote(entry.note)],
      });
    } else {
      const payload = await read(entry.event.record);
      entries.push({
        json: { ...eventJson(entry.event, payload), participant, handler },
        row: [...row, entry.type, describePayload(payload)],
      });
    }
  }
  if (json) {
    const namesakes = others.length > 0 ? others.map(({ flow, status }) => ({ flow, status })) : undefined;
    return printJson({ ...summaryJson(id, saga), namesakes, timeline: entries.map((entry) => entry.json) });
  }

  const phase = saga.phase ? ` (${PHASES[saga.phase]})` : '';
  print(safe(`Saga ${id} of flow ${saga.flow}, begun ${isoTime(saga.startedAt)}: ${saga.status}${phase}`));
  if (saga.reason) print(safe(`Reason: ${saga.reason}`));
  for (const { flow, status } of others) print(safe(`A saga of flow ${flow} has the same id: ${status}`));
  print();
  printTable(
    ['AFTER', 'WHO', ...(hasAsks ? ['ASK'] : []), 'WHAT', 'DETAIL'],
    entries.map(({ row }) => row),
  );
  if (saga.waitingOn.length + saga.problems.length > 0) print();
  printHoldups(saga);
}

function printHoldups(saga: SagaView): void {
  for (const holdup of worthTelling(holdupsOf({ ...saga, problems: [] }))) {
    const { participant, handler, asks, work, since } = holdup;
    const who = `${participant}/${handler} (${work}${forAsks(asks)})`;
    print(safe(`Waiting for ${owedBy(holdup)} from ${who}, for ${span(Date.now() - since)}.`));
  }
  const heldUp = heldUpIn(saga);
  if (heldUp.length > 0) print(`That holds up the undo${forAsks(heldUp)}.`);
  for (const { participant, handler, state, asks, work, problem } of holdupsOf(saga)) {
    if (!problem) continue;
    const { cause, deadLetterId, undiscardable } = problem;
    print(safe(`Problem in ${participant}/${handler}${forAsks(asks, work)} (${state}): ${cause.message}`));
    if (deadLetterId) print(safe(`See it with: quadrille dead-letters show ${deadLetterId}`));
    if (undiscardable) print(UNDISCARDABLE);
  }
}

async function readSagas(system: System, id: string): Promise<SagaView<Recorded>[]> {
  const { transport, topology, eventTopics, journalTopic } = system;
  const entries: Recorded[] = [];
  for await (const batch of transport.read({ topics: [...eventTopics, journalTopic], key: id })) {
    for (const record of batch) entries.push(recordedIn(system, record));
  }
  const events = entries.filter((entry) => !isNote(entry));
  const notes = entries.filter(isNote).flatMap(({ record }) => ownTopics.journal.parse(record.value) ?? []);
  const sagas = foldSagas(topology, events, notes, unreadIn(await backlogsOf(system, DEFAULT_PATIENCE_MS)));
  if (sagas.length > 0) return sagas;
  const remedy =
    events.length > 0
      ? 'Events outside any flow have that key: "quadrille replay --saga" prints them.'
      : '"quadrille sagas" lists the newest.';
  throw new Error(`No saga has the id ${JSON.stringify(id)}. ${remedy}`);
}
