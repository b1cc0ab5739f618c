import { explainSilence, holdupsOf, isStuck } from '@quadrille/core/internal/observe';
import { ownTopics } from '@quadrille/core/internal/wire';
import { EXIT } from '../terminal/errors.ts';
import { count, inform, printJson, safe } from '../terminal/output.ts';
import { printTable } from '../terminal/table.ts';
import { isoTime, span } from '../terminal/times.ts';
import type { System } from '../topics/connect.ts';
import { lagOf } from '../topics/lag.ts';
import { type LostRecords, scanSagas, type Scope } from './scan.ts';
import { forAsks, owedBy } from './words.ts';

const EXAMPLES = 3;
const RECENT_MS = 7 * 86_400_000;

/** Sagas that one handler holds up for one reason. */
interface Incident extends Omit<ReturnType<typeof holdupsOf>[number], 'since' | 'dueAt'> {
  sagas: number;
  since: number;
  readonly examples: string[];
  /** Those of the first example, if it has a plan. */
  readonly asks?: readonly string[];
}

export async function reportStuck(
  system: System,
  { patience, json, ...scope }: Scope & { readonly patience: number; readonly json?: boolean },
): Promise<void> {
  // Taken before reading, so that a long read does not make work look late.
  const now = Date.now();
  const groups = new Map<string, Incident>();
  const lost = new Map<string, LostRecords>();
  let total = 0;
  for await (const saga of scanSagas(system, scope, lost)) {
    const joined = new Set<Incident>();
    for (const holdup of holdupsOf(saga).filter((each) => isStuck(each, now, patience))) {
      const { participant, handler, owes, work, state, cause, since, asks } = holdup;
      const alike = { participant, handler, owes, work, state, cause };
      const incident = groups.get(JSON.stringify(alike)) ?? { ...alike, sagas: 0, since, examples: [], asks };
      groups.set(JSON.stringify(alike), incident);
      incident.since = Math.min(incident.since, since);
      joined.add(incident);
    }
    for (const incident of joined) if (++incident.sagas <= EXAMPLES) incident.examples.push(saga.id);
    if (joined.size > 0) total++;
  }

  const incidents = [...groups.values()].toSorted((a, b) => b.sagas - a.sagas || a.since - b.since);
  if (total > 0) process.exitCode = EXIT.problems;
  // An old loss still matters while it may be the reason for a silence.
  const losses = [...lost.values()].filter(
    ({ participant, time }) =>
      Date.parse(time) > now - RECENT_MS ||
      incidents.some((incident) => incident.participant === participant && incident.state === 'silent'),
  );
  if (json) {
    const items = incidents.map((each) => ({ ...each, since: isoTime(each.since) }));
    return printJson({ items, total, ...(losses.length > 0 && { losses }) });
  }
  for (const loss of losses)
    inform(safe(`warning: ${loss.participant}, at ${loss.time}: ${ownTopics.journal.describeLoss(loss)}`));
  if (total === 0) return inform('No saga is stuck.');
  printTable(
    ['SAGAS', 'WHO', 'OWES', 'STATE', 'FOR', 'EXAMPLE', 'WHY'],
    await Promise.all(incidents.map((incident) => rowOf(system, incident, now))),
  );
  inform(`${count(total, 'saga is', 'sagas are')} stuck.`);
  const repairs = incidents
    .filter(({ state }) => state === 'dead-letter')
    .map(({ participant, handler }) => `--participant ${participant} --handler ${handler}`);
  for (const filter of new Set(repairs)) {
    inform(safe(`Once the cause is mended: quadrille dead-letters redrive ${filter}`));
  }
}

async function rowOf(
  system: System,
  incident: Incident,
  now: number,
): Promise<(string | number | undefined)[]> {
  const { sagas, participant, handler, state, since, examples, asks, work, cause } = incident;
  const why = cause ?? explainSilence(system.topology, incident, await lagOf(system, participant));
  const example = `${examples[0]}${forAsks(asks, work)}`;
  return [sagas, `${participant}/${handler}`, owedBy(incident), state, span(now - since), example, why];
}
