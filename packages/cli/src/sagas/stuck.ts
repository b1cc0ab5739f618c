import { explainSilence, holdupsOf, isStuck } from '@quadrille/core/internal/observe';
import { ownTopics } from '@quadrille/core/internal/wire';
import { EXIT } from '../terminal/errors.ts';
import { count, inform, printJson, safe } from '../terminal/output.ts';
import { printTable } from '../terminal/table.ts';
import { isoTime, span } from '../terminal/times.ts';
import type { System } from '../topics/connect.ts';
import { type Backlogs, backlogsOf } from '../topics/lag.ts';
import { scanSagas, type Scope, type Strays } from './scan.ts';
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
  const strays: Strays = { losses: new Map(), deadLetters: 0 };
  const backlogs = await backlogsOf(system, patience);
  let total = 0;
  for await (const saga of scanSagas(system, scope, { strays, backlogs })) {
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
  const doubts = doubtsOf(system, backlogs, scope, now);
  if (total > 0 || doubts.length > 0) process.exitCode = EXIT.problems;
  // An old loss still matters while it may be the reason for a silence.
  const losses = [...strays.losses.values()].filter(
    ({ participant, time }) =>
      Date.parse(time) > now - RECENT_MS ||
      incidents.some((incident) => incident.participant === participant && incident.state === 'silent'),
  );
  if (json) {
    const items = incidents.map((each) => ({ ...each, since: isoTime(each.since) }));
    return printJson({
      items,
      total,
      ...(losses.length > 0 && { losses }),
      ...(doubts.length > 0 && { doubts }),
      ...(strays.deadLetters > 0 && { deadLettersOfNoSaga: strays.deadLetters }),
    });
  }
  for (const loss of losses)
    inform(safe(`warning: ${loss.participant}, at ${loss.time}: ${ownTopics.journal.describeLoss(loss)}`));
  for (const { message } of doubts) inform(safe(`warning: ${message}`));
  if (strays.deadLetters > 0) {
    const letters = count(strays.deadLetters, 'dead letter belongs', 'dead letters belong');
    inform(`warning: ${letters} to no saga. See "quadrille dead-letters".`);
  }
  if (total === 0) {
    if (doubts.length > 0) return inform('Cannot tell whether any saga is stuck.');
    const isClear = losses.length + strays.deadLetters === 0;
    return inform(isClear ? 'No saga is stuck.' : 'Nothing else is stuck.');
  }
  printTable(
    ['SAGAS', 'WHO', 'OWES', 'STATE', 'FOR', 'EXAMPLE', 'WHY'],
    incidents.map((incident) => rowOf(system, incident, backlogs, now)),
  );
  inform(`${count(total, 'saga is', 'sagas are')} stuck.`);
  const repairs = incidents
    .filter(({ state }) => state === 'dead-letter')
    .map(({ participant, handler }) => `--participant ${participant} --handler ${handler}`);
  for (const filter of new Set(repairs)) {
    inform(safe(`Once the cause is mended: quadrille dead-letters redrive ${filter}`));
  }
}

/** The participants that may owe more than the topics show. */
function doubtsOf(
  { topology, participants }: System,
  backlogs: Backlogs,
  { flow }: Scope,
  now: number,
): { participant: string; message: string }[] {
  const takesPart = (name: string): boolean =>
    !flow || topology.handlers.some((handler) => handler.participant === name && handler.flow?.name === flow);
  const doubtOf = (name: string): string | undefined => {
    const unread = backlogs.get(name);
    if (!unread) return `Kafka does not say how far ${name} has read.`;
    if (unread.lateSince === undefined)
      return participants.get(name)?.unread && `Sagas may wait on what was left out of ${name}.`;
    const events = count(unread.records, 'unread event', 'unread events');
    return `${name} is down or behind. It has ${events}, and has left one unread for ${span(now - unread.lateSince)}.`;
  };
  return [...participants.keys()].filter(takesPart).flatMap((participant) => {
    const message = doubtOf(participant);
    return message ? { participant, message } : [];
  });
}

function rowOf(
  system: System,
  incident: Incident,
  backlogs: Backlogs,
  now: number,
): (string | number | undefined)[] {
  const { sagas, participant, handler, state, since, examples, asks, work, cause } = incident;
  const why = cause ?? explainSilence(system.topology, incident, backlogs.get(participant)?.records);
  const example = `${examples[0]}${forAsks(asks, work)}`;
  return [sagas, `${participant}/${handler}`, owedBy(incident), state, span(now - since), example, why];
}
