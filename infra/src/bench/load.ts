import { request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';

/** Keeps `workers` calls going for as long as `more` says so, given how many have been made. Returns that count. */
export async function closedLoop(
  workers: number,
  more: (made: number) => boolean,
  call: (index: number) => Promise<unknown>,
): Promise<number> {
  let made = 0;
  const work = async (): Promise<void> => {
    while (more(made)) await call(made++);
  };
  await Promise.all(Array.from({ length: workers }, work));
  return made;
}

/** Starts calls on a fixed beat, however the earlier ones are doing. Returns how long each took, in milliseconds. */
export async function openLoop(
  count: number,
  perSecond: number,
  call: (index: number) => Promise<unknown>,
): Promise<number[]> {
  const began = performance.now();
  const timings: Promise<number>[] = [];
  for (let index = 0; index < count; index++) {
    await sleep(Math.max(0, began + (index * 1000) / perSecond - performance.now()));
    const startedAt = performance.now();
    timings.push(call(index).then(() => performance.now() - startedAt));
  }
  return Promise.all(timings);
}

export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.max(0, Math.ceil(values.length * share) - 1)] ?? Number.NaN;
}

export function median(values: readonly number[]): number {
  return percentile(values, 0.5);
}

/** Lighter than `fetch`: the load shares its cores with what it measures. */
export function post(url: string, body: object): Promise<void> {
  return new Promise((resolve, reject) => {
    request(url, { method: 'POST', headers: { 'content-type': 'application/json' } }, (response) => {
      if (response.resume().statusCode === 202) resolve();
      else reject(new Error(`POST ${url} answered ${response.statusCode}.`));
    })
      .on('error', reject)
      .end(JSON.stringify(body));
  });
}
