import { hostname } from 'node:os';
import { ownTopics } from '@quadrille/core/internal/wire';
import { EXIT, UsageError } from '../terminal/errors.ts';
import { count, inform, print, printJson, safe } from '../terminal/output.ts';
import { Progress } from '../terminal/progress.ts';
import { endsOf, type System } from '../topics/connect.ts';
import { sendCommands, warnIfQueued } from './commands.ts';
import { type Filter, filterOnRecord, isFiltered, matches } from './filter.ts';
import { readDeadLetters, requireKnown } from './journal.ts';
import { type Outcome, Outcomes, type Repair, type Request } from './outcomes.ts';
import { letterJson, printLetters } from './show.ts';

const LONGEST_TIMER_MS = 2 ** 31 - 1;

const WORDS: Record<Outcome, string> = {
  recovered: 'redriven, and worked',
  redriven: 'redriven, with no result yet',
  discarded: 'discarded',
  'discard-refused':
    'not discarded, since the saga may need that work in order to end: redrive or resolve instead',
  overtaken: 'no longer needed: an undo came first',
  superseded: 'already settled',
  'failed-again': 'redriven, and failed again',
  unconfirmed: 'not confirmed: the request waits in Kafka until its participant reads it',
};

export interface RepairOptions extends Filter {
  readonly all?: boolean;
  readonly dryRun?: boolean;
  readonly rate: number;
  readonly wait: number;
  readonly json?: boolean;
}

export function requireChoice(type: Request['type'], ids: readonly string[], options: RepairOptions): void {
  if (ids.length > 0 || isFiltered(options) || options.all || options.dryRun) return;
  throw new UsageError(`Name the dead letters to ${type} by id or by filter, or say --all.`);
}

export async function repair(
  system: System,
  type: Request['type'],
  ids: readonly string[],
  options: RepairOptions,
): Promise<void> {
  // Taken first, so that no note falls between this reading of the journal and the next.
  const from = await endsOf(system, [system.journalTopic]);
  const letters = await readDeadLetters(system);
  const named = new Set(ids.map((id) => requireKnown(letters, id).deadLetterId));
  const chosen = letters.open.filter(
    (letter) => (named.size === 0 || named.has(letter.deadLetterId)) && matches(options, letter),
  );
  await warnIfQueued(system, chosen);
  if (options.dryRun) {
    if (options.json) printJson({ items: chosen.map(letterJson), total: chosen.length });
    else printLetters(chosen);
    const kept = type === 'discard' ? chosen.filter(({ undiscardable }) => undiscardable).length : 0;
    if (kept > 0) inform(`${kept} of these cannot be discarded, and would stay open.`);
    return inform(`Would ${type} ${count(chosen.length, 'dead letter')}. Nothing was sent.`);
  }

  const request = { type, requestedBy: `${process.env.USER ?? 'cli'}@${hostname()}`.slice(0, 200) };
  await sendCommands(system, request, chosen, { rate: options.rate, filter: filterOnRecord(options) });
  const outcomes = new Outcomes(chosen, request);
  const silence = new AbortController();
  const timer = setTimeout(() => silence.abort(), Math.min(options.wait, LONGEST_TIMER_MS));
  const progress = new Progress('Answers');
  const reading = { topics: [system.journalTopic], from, follow: true, signal: silence.signal };
  try {
    for await (const batch of outcomes.settled ? [] : system.transport.read(reading)) {
      const news = batch
        .flatMap(({ value }) => ownTopics.journal.parse(value) ?? [])
        .map(system.topology.renamed)
        .filter((note) => outcomes.take(note));
      if (outcomes.settled) break;
      if (news.length > 0) timer.refresh();
      progress.advance(news.length);
    }
  } finally {
    clearTimeout(timer);
    progress.end();
  }
  report(type, outcomes.repairs, options.json);
}

/** Another repair that did the same, and worked, is as good as this one. */
function fellShort(type: Request['type'], { outcome, settledBy }: Repair): boolean {
  if (settledBy && settledBy.action !== type) return true;
  return ['unconfirmed', 'failed-again', 'discard-refused'].includes(settledBy?.outcome ?? outcome);
}

function wordsFor({ outcome, settledBy }: Repair): string {
  if (!settledBy) return WORDS[outcome];
  return `settled first by a ${settledBy.action} of ${settledBy.requestedBy}: ${WORDS[settledBy.outcome]}`;
}

function report(type: Request['type'], repairs: readonly Repair[], json: boolean | undefined): void {
  if (repairs.some((each) => fellShort(type, each))) process.exitCode = EXIT.problems;
  if (json) {
    const items = repairs.map(
      ({ letter: { deadLetterId: id, participant, handler, sagaId, ask }, ...result }) => {
        return { id, participant, handler, sagaId, ask, ...result };
      },
    );
    return printJson({ items, total: items.length });
  }
  if (repairs.length === 0) inform('No open dead letter matches. Nothing was sent.');
  for (const words of new Set([...Object.values(WORDS), ...repairs.map(wordsFor)])) {
    const alike = repairs.filter((each) => wordsFor(each) === words);
    const who = [...new Set(alike.map(({ letter }) => letter.participant))].join(', ');
    const example = alike[0]?.cause ? `, such as with: ${alike[0].cause}` : '.';
    if (alike.length > 0) print(safe(`${count(alike.length, 'dead letter')} of ${who} ${words}${example}`));
  }
}
