import { setTimeout as sleep } from 'node:timers/promises';
import type { Stack, StackOptions } from '@quadrille/testing';
import { Books, type Style } from './books.ts';
import { branches } from './branches.ts';
import { Direct, DIRECT_POOL_SIZE } from './direct.ts';
import { atDistance, DISTANCE_MS } from './distance.ts';
import { Limit, LIMIT_WORKERS } from './limit.ts';
import { median, percentile } from './load.ts';
import { cpuUsed } from './probe.ts';
import { Rig, type RigOptions, type Throughput } from './rig.ts';

const PER_SECOND = 20;
const HISTORY = 1_000_000;
const BACKLOG = 200_000;

export interface Run {
  readonly stack: Stack;
  readonly stackOptions: StackOptions;
  readonly direct: Direct;
  readonly rounds: number;
  /** Of each measurement. */
  readonly seconds: number;
  readonly signal: AbortSignal;
  readonly progress: (doing: string) => void;
}

/** The medians of one configuration's rounds. */
export interface Row {
  readonly name: string;
  readonly sagasPerSecond?: number;
  /** Against direct in the same round, so that a machine that slows down slows both. */
  readonly timesDirect?: number;
  /** The busiest service's share of one core. */
  readonly idlePercent?: number;
  readonly p50Ms?: number;
  readonly p99Ms?: number;
  readonly peakRssMb?: number;
  readonly cpuMs?: Record<string, number>;
  /** Its cells in the table of a plan's branches. */
  readonly branches?: Record<string, string>;
}

export const DIRECT = 'direct';
export const GROUPED = 'group commit';
export const PLAIN = 'group commit, plain handlers only';
export const SINGLE = 'group commit off';
export const LIMIT = 'the limit: set-based, with no broker';
export const PLAN = 'group commit, as a plan';

/** What one configuration's rounds measured. */
class Samples {
  readonly #rates: (Throughput & { timesDirect: number })[] = [];
  readonly timings: number[][] = [];

  add(rate: Throughput, directPerSecond: number): void {
    this.#rates.push({ ...rate, timesDirect: rate.sagasPerSecond / directPerSecond });
  }

  row(name: string, peakRssMb?: number): Row {
    const latency = (share: number): number | undefined =>
      this.timings.length > 0 ? median(this.timings.map((round) => percentile(round, share))) : undefined;
    const sagasPerSecond = median(this.#rates.map((each) => each.sagasPerSecond));
    const { cpuMs } = this.#rates.find((each) => each.sagasPerSecond === sagasPerSecond) ?? {};
    const timesDirect = median(this.#rates.map((each) => each.timesDirect));
    return { name, sagasPerSecond, timesDirect, p50Ms: latency(0.5), p99Ms: latency(0.99), peakRssMb, cpuMs };
  }
}

function headline(run: Run): Promise<Row[]> {
  const { direct, seconds, progress } = run;
  const [statement, block, grouped, http] = [new Samples(), new Samples(), new Samples(), new Samples()];
  const measureDirect = async (samples: Samples, style: Style, baseline?: number): Promise<number> => {
    const length = style === 'block' ? seconds / 4 : seconds / 2;
    const sagasPerSecond = await direct.saturate(length, style);
    samples.add({ sagasPerSecond, cpuMs: {} }, baseline ?? sagasPerSecond);
    samples.timings.push(await direct.time(length * PER_SECOND, PER_SECOND, style));
    return sagasPerSecond;
  };
  progress('warming up');
  return Rig.with(run.stack, { groupCommit: true }, run.signal, async (rig) => {
    await rig.saturate(seconds / 2);
    // Lone events take other paths through the code than groups do, and V8 compiles those after some thousand.
    await rig.time((seconds - 1) * 300, 40);
    for (let round = 1; round <= run.rounds; round++) {
      progress(`direct and group commit, round ${round}`);
      const baseline = await measureDirect(statement, 'statement');
      grouped.add(await rig.saturate(seconds), baseline);
      grouped.timings.push(await rig.time(seconds * PER_SECOND, PER_SECOND));
      await measureDirect(block, 'block', baseline);
      http.add(await rig.saturate(seconds / 2, 'http'), baseline);
    }
    return [
      statement.row(DIRECT),
      block.row('direct, with BEGIN and COMMIT'),
      grouped.row(GROUPED, await rig.peakRssMb()),
      http.row('group commit, over HTTP'),
    ];
  });
}

/** `baselines` is given what direct did in each round. */
function variant(name: string, options: RigOptions, baselines?: Samples): (run: Run) => Promise<Row[]> {
  return ({ stack, signal, direct, rounds, seconds, progress }) => {
    progress(name);
    return Rig.with(stack, options, signal, async (rig) => {
      const samples = new Samples();
      await rig.saturate(options.groupCommit ? seconds : seconds * 3);
      for (let round = 0; round < rounds; round++) {
        const baseline = await direct.saturate(seconds / 4);
        baselines?.add({ sagasPerSecond: baseline, cpuMs: {} }, baseline);
        samples.add(await rig.saturate(seconds), baseline);
        if (!options.groupCommit)
          samples.timings.push(await rig.time((seconds / 2) * PER_SECOND, PER_SECOND));
      }
      return [samples.row(name, await rig.peakRssMb())];
    });
  };
}

function limit({ stack, signal, direct, rounds, seconds, progress }: Run): Promise<Row[]> {
  progress(LIMIT);
  return Books.with(stack, { poolSize: LIMIT_WORKERS }, async (books) => {
    const [batched, samples] = [new Limit(books), new Samples()];
    await batched.saturate(seconds / 10);
    for (let round = 0; round < rounds; round++) {
      signal.throwIfAborted();
      const baseline = await direct.saturate(seconds / 4);
      samples.add({ sagasPerSecond: await batched.saturate(seconds / 4), cpuMs: {} }, baseline);
    }
    await books.dropGateway();
    await books.audit(batched.placed);
    return [samples.row(LIMIT)];
  });
}

/** Direct is as far from its databases as the shop is. */
function distant(run: Run): Promise<Row[]> {
  const away = `${DISTANCE_MS} ms from Postgres`;
  return atDistance(run.stack.databaseUrl('postgres'), (detour) =>
    Books.with(run.stack, { poolSize: DIRECT_POOL_SIZE, detour }, async (books) => {
      run.progress(`direct, ${away}`);
      const [direct, baselines] = [new Direct(books), new Samples()];
      await direct.tune(run.seconds / 4);
      const plain = variant(
        `plain handlers, ${away}`,
        { groupCommit: true, handlers: 'plain', detour },
        baselines,
      );
      const rows = await plain({ ...run, direct });
      return [baselines.row(`direct, ${away}`), ...rows];
    }),
  );
}

/** Orders pile up while inventory is stopped. Then it starts, and the rest of each saga follows. */
function backlog(run: Run): Promise<Row[]> {
  const name = `draining a backlog of ${BACKLOG.toLocaleString('en')}`;
  run.progress(name);
  return Rig.with(run.stack, { groupCommit: true }, run.signal, async (rig) => {
    const [inventory] = rig.services('inventory');
    await inventory?.stop();
    for (let placed = 0; placed < BACKLOG; placed += 1000) await rig.place(1000);
    const began = performance.now();
    await inventory?.start();
    await rig.drain('', 1000);
    return [
      {
        name,
        sagasPerSecond: (BACKLOG * 1000) / (performance.now() - began),
        peakRssMb: await rig.peakRssMb(),
      },
    ];
  });
}

/** After some work, so that what is measured is a service at rest and not one that is starting. */
function idle(run: Run): Promise<Row[]> {
  run.progress('idle');
  return Rig.with(run.stack, { groupCommit: true }, run.signal, async (rig) => {
    await rig.saturate(1);
    await sleep(run.seconds * 3000, undefined, { signal: run.signal });
    const percents: number[] = [];
    for (let round = 0; round < run.rounds; round++) {
      const before = await cpuUsed(rig.services());
      await sleep(run.seconds * 3000, undefined, { signal: run.signal });
      const after = await cpuUsed(rig.services());
      const busiest = Math.max(...rig.services().map(({ name }) => (after[name] ?? 0) - (before[name] ?? 0)));
      percents.push((100 * busiest) / (run.seconds * 3000));
    }
    return [{ name: 'idle', idlePercent: median(percents) }];
  });
}

export const SCENARIOS = {
  headline,
  limit,
  plan: variant(PLAN, { groupCommit: true, handlers: 'orchestrated' }),
  plain: variant(PLAIN, { groupCommit: true, handlers: 'plain' }),
  off: variant(SINGLE, { groupCommit: false, handlers: 'plain' }),
  distant,
  hot: variant('one SKU', { groupCommit: true, skus: 1 }),
  pair: variant('two instances of each', { groupCommit: true, instances: 2 }),
  'hot-pair': variant('one SKU, two instances of each', { groupCommit: true, instances: 2, skus: 1 }),
  history: variant(`${HISTORY.toLocaleString('en')} finished sagas stored`, {
    groupCommit: true,
    history: HISTORY,
  }),
  backlog,
  idle,
  branches,
} satisfies Record<string, (run: Run) => Promise<Row[]>>;
