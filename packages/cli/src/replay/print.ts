import { drained } from '../terminal/output.ts';
import { withProgress } from '../terminal/progress.ts';
import { printEvent } from '../topics/lines.ts';
import { payloadReader } from '../topics/payloads.ts';
import type { Selection, Source } from './selection.ts';

/** Returns how many events it printed. */
export async function printEvents(
  source: Source,
  selection: Selection,
  json: boolean | undefined,
): Promise<number> {
  const read = payloadReader(source.registry);
  const events = source.read(selection);
  let printed = 0;
  // On a terminal the events themselves show progress.
  for await (const event of process.stdout.isTTY ? events : withProgress('Events printed', events)) {
    printEvent(event, await read(event.record), json);
    printed++;
    await drained();
  }
  return printed;
}
