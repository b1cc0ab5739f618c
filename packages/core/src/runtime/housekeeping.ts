import { type Announcement, jsonOf } from '../declare/declaration.ts';
import type { Setup } from '../engine/setup.ts';
import { enrol } from '../store/roster.ts';
import type { Transport } from '../transport/transport.ts';
import type { Loop, Timers } from '../timing.ts';
import { pruneOnce } from './pruning.ts';

const EVERY_MS = 60_000;

/** Tells the declarations topic what this participant is, trying until Kafka takes it. */
export function announcing(
  timers: Timers,
  transport: Transport,
  topic: string,
  announcement: Announcement,
): Loop {
  const value = Buffer.from(JSON.stringify(jsonOf(announcement)));
  const record = { key: announcement.name, value, headers: { 'content-type': 'application/json' } };
  let failures = 0;
  const loop = timers.loop(() =>
    transport.send(topic, [record]).then(
      () => Infinity,
      () => timers.backoffMs(++failures, 10_000),
    ),
  );
  loop.wake();
  return loop;
}

/** Keeps this release's handlers on the roster, and prunes if asked to. */
export function housekeeping<Tx>(setup: Setup<Tx>, pruneAfterMs: number | undefined): Loop {
  const { database, definition, log, timers } = setup;
  const loop = timers.loop(async () => {
    try {
      await enrol(database, definition);
      if (pruneAfterMs === undefined) return EVERY_MS;
      return (await pruneOnce(setup, pruneAfterMs)) ? 100 : Math.min(EVERY_MS, pruneAfterMs);
    } catch (error) {
      log.debug({ err: error }, 'housekeeping failed');
      return 5000;
    }
  });
  loop.wake(pruneAfterMs === undefined ? EVERY_MS : 0);
  return loop;
}
