import { cpus } from 'node:os';
import { createInterface } from 'node:readline/promises';
import { ShopError } from '../shop/service-process.ts';
import { ID_OF_N, seed } from './seed.ts';
import { ORDERS, type TrackedShop, trackedShop } from './tracked-shop.ts';

const REQUESTS = 100;
export const TARGET_MS = 200;

export interface RequestsRun {
  readonly sagas: number;
  readonly pause?: boolean;
}

/** Prints how long the API takes on a large database, and sets the exit status if any answer is too slow. */
export async function timeRequests({ sagas, pause }: RequestsRun): Promise<void> {
  const tracked = await trackedShop({ ORDER_DEADLINE: '1h', RETRY_SCHEDULE: '10ms' });
  const interrupted = (): void => void tracked.close().finally(() => process.exit(130));
  process.once('SIGINT', interrupted).once('SIGTERM', interrupted);
  try {
    console.error(`Seeding ${sagas.toLocaleString('en')} sagas. A million take about 3 GB, until the end.`);
    await fill(tracked, sagas);
    if (pause) {
      const terminal = createInterface(process.stdin, process.stderr);
      await terminal
        .question(`Seeded: ${tracked.console.url}. Press Enter to measure.\n`)
        .finally(() => terminal.close());
    }
    await measure(tracked, sagas);
  } finally {
    await tracked.close();
  }
}

async function fill(tracked: TrackedShop, sagas: number): Promise<void> {
  const { box, shop, consoleDatabase } = tracked;
  const completed = (await shop.client.placeAndWait(ORDERS.completes)).id;
  const cancelled = (await shop.client.placeAndWait(ORDERS.refunded)).id;
  await tracked.breakPayments('The ledger is closed');
  const stuck = (await shop.client.place(ORDERS.completes)).id;
  await box.until('three sagas to copy', async () => {
    const settled = `select from console.sagas where status not in ('running', 'compensating')`;
    return (await box.query(consoleDatabase, settled)).length === 3;
  });
  await Promise.all(shop.processes.map((process) => process.stop()));
  await seed(consoleDatabase, sagas, { completed, cancelled, stuck });
  await tracked.console.start();
}

async function measure(
  { box, console: { url }, consoleDatabase }: TrackedShop,
  sagas: number,
): Promise<void> {
  const samples = await box.query<{ id: string; started_at: Date }>(
    consoleDatabase,
    `select id, started_at from (select 1 + i * ($1::bigint - 1) / ${REQUESTS} as n from generate_series(1, ${REQUESTS}) i) chosen
     join console.sagas on id = ${ID_OF_N}`,
    [sagas],
  );
  const questions: Record<string, (id: string, time: string) => string> = {
    'one timeline': (id) => `sagas/${id}`,
    'list, newest': () => 'sagas',
    'list, any page': (id, time) => `sagas?after=${time}_${id}`,
    'list, cancelled, by time': (_, time) => `sagas?status=cancelled&to=${time}`,
    'list, needs attention': () => 'sagas?status=needs-attention',
    'list, stuck': () => 'sagas?stuck=true',
    'list, by 1 to 7 characters of an id': (id, time) =>
      `sagas?id=${id.slice(0, 1 + (Math.floor(Date.parse(time) / 1000) % 7))}`,
    'list, cancelled, by when they ended': (_, time) => `sagas?status=cancelled&time=ended&to=${time}`,
    'counts, before a time': (_, time) => `saga-counts?to=${time}`,
    'counts, by 1 character of an id': (id) => `saga-counts?id=${id.slice(0, 1)}`,
    'search, in capitals and quotes': (id) => `search?text="${id.toUpperCase()}"`,
    overview: () => 'overview',
  };
  const table: Record<string, object> = {};
  for (const [name, pathFor] of Object.entries(questions)) {
    const times: number[] = [];
    for (const { id, started_at } of samples)
      times.push(await timed(`${url}/api/${pathFor(id, started_at.toISOString())}`));
    times.sort((a, b) => a - b);
    const at = (share: number): number => Number(times[Math.ceil(share * times.length) - 1]?.toFixed(1));
    table[name] = { 'median ms': at(0.5), 'p95 ms': at(0.95), 'slowest ms': at(1) };
    if (at(1) >= TARGET_MS) process.exitCode = 1;
  }
  console.log(
    `${sagas.toLocaleString('en')} sagas, ${samples.length} requests each, ${cpus().length} × ${cpus()[0]?.model}`,
  );
  console.table(table);
}

async function timed(url: string): Promise<number> {
  const began = performance.now();
  const response = await fetch(url);
  const body = await response.text();
  if (!response.ok) throw new ShopError(`${url} answered ${response.status}: ${body}`);
  return performance.now() - began;
}
