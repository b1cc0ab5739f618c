import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '@quadrille/core/internal/text';
import { ownTopics } from '@quadrille/core/internal/wire';
import { withCleanup } from '../terminal/cleanup.ts';
import { count, inform, safe } from '../terminal/output.ts';
import { Progress } from '../terminal/progress.ts';
import type { System } from '../topics/connect.ts';
import { paced } from '../topics/pace.ts';
import type { DeadLetterNote } from './journal.ts';
import type { Request } from './outcomes.ts';

const { parse, writeRepairRecord } = ownTopics.commands;

/** A command is younger than its dead letter, but for the difference between two clocks. */
const CLOCK_MARGIN_MS = 300_000;
/** How long an interrupted command waits for Kafka. */
const LAST_WORDS_MS = 3000;

/** A command for a dead letter that is still open has yet to be read, unless it is a discard that was refused. */
export async function warnIfQueued(
  { transport, commandsTopic }: System,
  letters: readonly DeadLetterNote[],
): Promise<void> {
  const [oldest] = letters;
  if (!oldest) return;
  const unseen = new Map(letters.map((letter) => [letter.deadLetterId, letter]));
  const queued = new Map<string, number>();
  const from = { timestamp: Math.max(0, Date.parse(oldest.time) - CLOCK_MARGIN_MS) };
  try {
    for await (const batch of transport.read({ topics: [commandsTopic], from })) {
      for (const { type, deadLetterId, requestedBy } of batch.flatMap(({ value }) => parse(value) ?? [])) {
        const letter = unseen.get(deadLetterId);
        if (!letter || (type === 'discard' && letter.undiscardable)) continue;
        unseen.delete(deadLetterId);
        const what = `A ${type} by ${requestedBy}`;
        queued.set(what, (queued.get(what) ?? 0) + 1);
      }
    }
  } catch (error) {
    inform(safe(`warning: Cannot tell whether a command is already queued for these. ${messageOf(error)}`));
  }
  for (const [what, total] of queued)
    inform(
      safe(
        `warning: ${what} is already queued for ${count(total, 'dead letter')}, and will be carried out first.`,
      ),
    );
}

/** Sends one command for each. If it is interrupted, it tells the topic which it did not send. */
export async function sendCommands(
  { transport, commandsTopic }: System,
  { type, requestedBy }: Request,
  letters: readonly DeadLetterNote[],
  { rate, filter }: { rate: number; filter: Record<string, string> },
): Promise<void> {
  const requestedAt = new Date().toISOString();
  const repair = { id: randomUUID(), requestedAt, filter, rate, total: letters.length };
  const progress = new Progress('Requests sent', letters.length);
  let sent = 0;
  let isStopped = false;

  async function stop(): Promise<void> {
    isStopped = true;
    progress.end();
    const deadLetterIds = letters.slice(sent).map(({ deadLetterId }) => deadLetterId);
    if (deadLetterIds.length === 0) return;
    inform(
      `Stopped with ${count(deadLetterIds.length, 'request')} not sent. Those before them still take effect.`,
    );
    const record = {
      type: 'stop',
      action: type,
      requestedBy,
      repair,
      stoppedBy: requestedBy,
      deadLetterIds,
    } as const;
    // Without this record, the console says that their outcome is unknown.
    const telling = transport.send(commandsTopic, writeRepairRecord(record)).catch(() => {});
    await Promise.race([telling, sleep(LAST_WORDS_MS, undefined, { ref: false })]);
  }

  await withCleanup(stop, async () => {
    for await (const batch of paced(letters, rate)) {
      if (isStopped) throw new Error('The repair was stopped.');
      const records = batch.flatMap(({ participant, deadLetterId }) =>
        writeRepairRecord({ type, participant, deadLetterId, requestedBy, repair }),
      );
      sent += batch.length;
      await transport.send(commandsTopic, records);
      progress.advance(batch.length);
    }
  });
}
