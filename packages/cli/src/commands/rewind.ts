import { kafkaAdmin, type PartitionOffsets, type Transport } from '@quadrille/core/internal/cluster';
import { modelOf } from '@quadrille/core/internal/flows';
import type { Command } from 'commander';
import { pino } from 'pino';
import { clusterOf } from '../project/connections.ts';
import { projectOf } from '../project/project.ts';
import { asText, asTime } from '../terminal/arguments.ts';
import { UsageError } from '../terminal/errors.ts';
import { count, print, printJson, safe } from '../terminal/output.ts';
import { type System, withSystem } from '../topics/connect.ts';

const EXAMPLES = `
Stop every instance of the participant first. No offset is ever moved forward.

Examples:
  quadrille rewind payment --to 2026-03-01T02:00:00Z --dry-run
  quadrille rewind payment --to 1d`;

interface Options {
  readonly to: number;
  readonly dryRun?: boolean;
  readonly json?: boolean;
}

interface Move {
  readonly topic: string;
  readonly partition: number;
  readonly offset: number;
  readonly records: number;
}

export function define(command: Command): void {
  command
    .argument('<participant>', 'whose consumer group to move', asText)
    .requiredOption('--to <time>', 'read again every record from this time on', asTime)
    .option('--dry-run', 'count the records, and move nothing')
    .option('--json', 'print the result as JSON')
    .addHelpText('after', EXAMPLES)
    .action((participant: string, { to, dryRun = false, json }: Options) =>
      withSystem(command, async (system) => {
        const { group, moves } = await planRewind(system, participant, to);
        if (!dryRun && moves.length > 0) {
          const admin = kafkaAdmin(clusterOf(projectOf(command)).kafka, pino({ level: 'silent' }), 'cli');
          await admin.setGroupOffsets(group, moves).finally(() => admin.close());
        }
        const records = moves.reduce((sum, move) => sum + move.records, 0);
        if (json) printJson({ participant, records, dryRun });
        else
          print(`${safe(participant)} ${dryRun ? 'would' : 'will'} read ${count(records, 'record')} again.`);
      }),
    );
}

async function planRewind(
  { participants, transport, commandsTopic }: System,
  name: string,
  time: number,
): Promise<{ group: string; moves: Move[] }> {
  const announced = participants.get(name);
  if (!announced) {
    throw new UsageError(
      `No participant is named "${name}". There are: ${[...participants.keys()].join(', ')}.`,
    );
  }
  const { consumerGroup: group, handlers, topics } = announced;
  const consumed = handlers
    .flatMap((handler) => modelOf(handler).consumes)
    .map((event) => topics[event] ?? event);
  const moves: Move[] = [];
  for (const log of await transport.offsets([...consumed, commandsTopic], group)) {
    // With no offset, the group reads the partition from its start anyway.
    const { topic, partition, committed = 0 } = log;
    const offset = await firstOffsetFrom(transport, log, time);
    if (offset < committed) moves.push({ topic, partition, offset, records: committed - offset });
  }
  return { group, moves };
}

async function firstOffsetFrom(
  transport: Transport,
  { topic, partition, end }: PartitionOffsets,
  timestamp: number,
): Promise<number> {
  for await (const [first] of transport.read({ topics: [topic], partition, from: { timestamp } }))
    if (first) return first.offset;
  return end;
}
