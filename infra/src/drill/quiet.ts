import { setTimeout as sleep } from 'node:timers/promises';
import { persist } from './persist.ts';
import type { Rig } from './rig.ts';
import { servicesOf } from './system.ts';

/** Longer than the orders' deadline and a dead instance's lease together. */
const PATIENCE_MS = 90_000;

const UNFINISHED = `select
  (select count(*) from quadrille.states where status = 'running')::int as "sagas running",
  (select count(*) from quadrille.tasks where status in ('pending', 'queued', 'reserved'))::int as "tasks waiting",
  (select count(*) from quadrille.outbox)::int as "events to publish"`;

/** Zero while Postgres is down. */
export async function sagasRunning(rig: Rig): Promise<number> {
  const sql = `select count(*)::int from quadrille.states where deadline is not null or status = 'running'`;
  const [row] = await rig.query<{ count: number }>(rig.system.origin, sql).catch(() => []);
  return row?.count ?? 0;
}

async function workLeftIn(rig: Rig, service: string): Promise<string[]> {
  const [unfinished] = await rig.query<Record<string, number>>(service, UNFINISHED);
  const offsets = await rig.offsetsOf(service);
  const lag = offsets.reduce((sum, { end, committed = 0 }) => sum + end - committed, 0);
  const problems = await Promise.all(rig.instancesOf(service).map(({ process }) => process.problem()));
  return [
    ...Object.entries({ ...unfinished, 'events to read': lag })
      .filter(([, count]) => count > 0)
      .map(([what, count]) => `${service} still has ${count} ${what}`),
    ...problems.flatMap((problem) => (problem ? `an instance of ${service} is not ready: ${problem}` : [])),
  ];
}

/** Waits until no service has anything to do. If that does not come, returns what is left. */
export async function untilQuiet(rig: Rig, signal: AbortSignal): Promise<string[]> {
  const giveUpAt = Date.now() + PATIENCE_MS;
  // More than one look, since a service may publish just after another was seen to be idle.
  for (let quietLooks = 0; quietLooks < 3;) {
    await sleep(300, undefined, { signal });
    const look = (): Promise<string[][]> =>
      Promise.all(servicesOf(rig.system).map((service) => workLeftIn(rig, service)));
    const left = (await persist(signal, look)).flat();
    if (left.length > 0 && Date.now() > giveUpAt) return left;
    quietLooks = left.length > 0 ? 0 : quietLooks + 1;
  }
  return [];
}
