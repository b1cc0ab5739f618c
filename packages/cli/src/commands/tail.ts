import { ownTopics } from '@quadrille/core/internal/wire';
import type { Command } from 'commander';
import { topicsNamed } from '../replay/selection.ts';
import { asList, asText } from '../terminal/arguments.ts';
import { count, drained, inform } from '../terminal/output.ts';
import { endsOf, withSystem } from '../topics/connect.ts';
import { printEvent, printNote } from '../topics/lines.ts';
import { payloadReader } from '../topics/payloads.ts';
import { isNote, recordedIn } from '../topics/recorded.ts';

const EXAMPLES = `
Examples:
  quadrille tail                               every event, retry and dead letter from now on
  quadrille tail --saga 7f3c9a
  quadrille tail --topic booking.cancelled --json | jq .data`;

interface Options {
  readonly saga?: string;
  readonly topic?: string[];
  readonly json?: boolean;
}

export function define(command: Command): void {
  command
    .option('--saga <id>', 'only this saga', asText)
    .option('--topic <name>', 'only this event or topic, and no journal notes (repeatable)', asList)
    .option('--json', 'print JSON Lines')
    .addHelpText('after', EXAMPLES)
    .action(({ saga, topic, json }: Options) =>
      withSystem(command, async (system) => {
        const topics = topic ? topicsNamed(system, topic) : [...system.eventTopics, system.journalTopic];
        const from = await endsOf(system, topics);
        const read = payloadReader(system.registry);
        inform(`Following ${count(topics.length, 'topic')}. Press Ctrl-C to stop.`);
        for await (const batch of system.transport.read({ topics, key: saga, from, follow: true })) {
          for (const record of batch) {
            const entry = recordedIn(system, record);
            const note = isNote(entry) && ownTopics.journal.parse(record.value);
            if (note) printNote(system.topology.renamed(note), json);
            else if (!isNote(entry)) printEvent(entry, await read(record), json);
          }
          await drained();
        }
      }),
    );
}
