import { randomBytes } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { Stack } from '@quadrille/testing';
import { z } from 'zod';
import { serverCpu } from '../bench/cpu.ts';
import { median } from '../bench/load.ts';
import { Rig } from '../bench/rig.ts';
import { sparePort } from '../shop/ports.ts';
import { ServiceProcess, ShopError } from '../shop/service-process.ts';
import { serviceEnvironment } from '../shop/shop.ts';
import { CONSOLE_SCRIPT } from './process.ts';

const POLL_MS = 100;
const GIVE_UP_AFTER_MS = 900_000;
const sagaCounts = z.record(z.string(), z.object({ count: z.number() }));

export interface TrackingRun {
  readonly stack: Stack;
  readonly rounds: number;
  /** Of each of the shop's rounds. */
  readonly seconds: number;
  readonly signal: AbortSignal;
}

interface Rebuild {
  readonly perSecond: number;
  /** For each saga. */
  readonly cpuMs: { readonly console: number; readonly postgres: number };
}

export interface Tracking {
  readonly sagas: number;
  /** By itself, as `pnpm bench` measures its headline. */
  readonly shopPerSecond: number;
  readonly rebuild: Rebuild;
  /** The shop at full load with a console following it, and how long after the shop the console had finished. */
  readonly together: { readonly perSecond: number; readonly laterMs: number };
}

/** Has the shop fill its topics as fast as it can, and then has consoles with empty databases read them. */
export function measureTracking(run: TrackingRun): Promise<Tracking> {
  const { stack, rounds, seconds, signal } = run;
  return Rig.with(stack, { groupCommit: true }, signal, async (rig) => {
    console.error('Measuring: the shop');
    await rig.saturate(seconds / 2);
    const rates: number[] = [];
    for (let round = 0; round < rounds; round++) rates.push((await rig.saturate(seconds)).sagasPerSecond);

    const orders = await rig.ordersByStatus();
    const rebuilds: Rebuild[] = [];
    let together = { perSecond: 0, laterMs: 0 };
    for (let round = 1; round <= rounds; round++) {
      console.error(`Measuring: tracking, round ${round}`);
      await withConsole(stack, rig.prefix, async (tracker) => {
        rebuilds.push(await rebuild(tracker, orders, signal));
        if (round === rounds) together = await follow(tracker, rig, run);
      });
    }
    const perSecond = median(rebuilds.map((each) => each.perSecond));
    const middle = rebuilds.find((each) => each.perSecond === perSecond);
    if (!middle) throw new ShopError('No round was measured.');
    return {
      sagas: orders.completed + orders.cancelled,
      shopPerSecond: median(rates),
      rebuild: middle,
      together,
    };
  });
}

type Orders = Awaited<ReturnType<Rig['ordersByStatus']>>;

/** The clock starts before the process does. */
async function rebuild(tracker: ServiceProcess, orders: Orders, signal: AbortSignal): Promise<Rebuild> {
  const [before, began] = [await serverCpu(), performance.now()];
  await tracker.start();
  await untilTracked(tracker, orders, signal);
  const [elapsed, after] = [performance.now() - began, await serverCpu()];
  const metrics = await (await fetch(`${tracker.url}/metrics`)).text();
  const ownMs = 1000 * Number(/^process_cpu_seconds_total (.*)/m.exec(metrics)?.[1]);
  const postgresMs = (after.postgres ?? Number.NaN) - (before.postgres ?? 0);
  const sagas = orders.completed + orders.cancelled;
  return {
    perSecond: (sagas * 1000) / elapsed,
    cpuMs: { console: ownMs / sagas, postgres: postgresMs / sagas },
  };
}

async function follow(
  tracker: ServiceProcess,
  rig: Rig,
  { seconds, signal }: TrackingRun,
): Promise<Tracking['together']> {
  console.error('Measuring: the shop and the console together');
  const { sagasPerSecond } = await rig.saturate(seconds);
  const finished = performance.now();
  await untilTracked(tracker, await rig.ordersByStatus(), signal);
  return { perSecond: sagasPerSecond, laterMs: performance.now() - finished };
}

/** Until the console's counts are those of the order service. */
async function untilTracked(tracker: ServiceProcess, orders: Orders, signal: AbortSignal): Promise<void> {
  const expected = { ...orders, all: orders.completed + orders.cancelled };
  for (const giveUpAt = Date.now() + GIVE_UP_AFTER_MS; ; await sleep(POLL_MS, undefined, { signal })) {
    const response = await fetch(`${tracker.url}/api/saga-counts`, { signal });
    if (!response.ok)
      throw new ShopError(`The console answered ${response.status}: ${await response.text()}`);
    const { all, completed, cancelled } = sagaCounts.parse(await response.json());
    const counts = { all: all?.count, completed: completed?.count, cancelled: cancelled?.count };
    if (isDeepStrictEqual(counts, expected)) return;
    if (Date.now() > giveUpAt)
      throw new ShopError(
        `The console counts ${JSON.stringify(counts)}, and the shop ${JSON.stringify(expected)}.`,
      );
  }
}

async function withConsole(
  stack: Stack,
  prefix: string,
  use: (tracker: ServiceProcess) => Promise<void>,
): Promise<void> {
  const database = `bench_${randomBytes(4).toString('hex')}_console`;
  const logs = await mkdtemp(join(tmpdir(), 'console-logs-'));
  const tracker = new ServiceProcess({
    name: 'console',
    command: [CONSOLE_SCRIPT],
    port: await sparePort(),
    env: { ...serviceEnvironment(stack, prefix), DATABASE_URL: await stack.ensureDatabase(database) },
    logFile: join(logs, 'console.log'),
  });
  try {
    await use(tracker);
  } finally {
    await tracker.stop();
    await Promise.all([stack.dropDatabase(database), rm(logs, { recursive: true })]);
  }
}
