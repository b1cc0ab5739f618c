// Loaded into each service before its own `main`, so that the benchmark can begin sagas in process,
// and run other handlers in place of the service's.
import type { RunningParticipant } from '@quadrille/core';
import { closedLoop, openLoop } from './load.ts';
import { orderAt } from './workload.ts';

export type Request =
  | { readonly do: 'report' }
  | ({ readonly first: number; readonly count: number; readonly skus: number } & (
      | { readonly do: 'place'; readonly atOnce: number }
      | { readonly do: 'time'; readonly perSecond: number }
    ));

export interface Usage {
  readonly cpuMs: number;
  readonly peakRssMb: number;
}

interface Startable {
  start(options: never): Promise<RunningParticipant>;
}

const service = /services[/\\](\w+)[/\\]dist/.exec(process.argv[1] ?? '')?.[1];
let sagas: RunningParticipant | undefined;

if (service) {
  const participant = await participantIn(`@shop/${service}`, service);
  const handlers = process.env.BENCH_HANDLERS;
  const standIn = handlers ? await participantIn(`./shops/${handlers}.js`, service) : participant;
  const start = standIn.start.bind(standIn);
  participant.start = async (options) => (sagas = await start(options));
  process.on('message', (request: Request) => void answer(request).then((reply) => process.send?.(reply)));
  process.channel?.unref();
}

async function participantIn(module: string, name: string): Promise<Startable> {
  const participant = ((await import(module)) as Record<string, Startable>)[name];
  if (!participant) throw new Error(`${module} does not export the participant "${name}".`);
  return participant;
}

let placeOrder: ReturnType<typeof import('@shop/order/place-order').orderPlacer> | undefined;

async function answer(request: Request): Promise<Usage | number | number[]> {
  if (request.do === 'report') {
    const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
    return { cpuMs: (userCPUTime + systemCPUTime) / 1000, peakRssMb: maxRSS / 1024 };
  }
  const running = sagas;
  if (!running) throw new Error('The service has not started.');
  const { checkout } = await import('@shop/order');
  const place = (placeOrder ??= (await import('@shop/order/place-order')).orderPlacer(running));
  const begin = async (index: number): Promise<string> => {
    const placement = await place(orderAt(request.first + index, request.skus));
    if (placement.outcome !== 'placed') throw new Error(`An order was not placed: ${placement.outcome}.`);
    return placement.order.id;
  };
  if (request.do === 'place') return closedLoop(request.atOnce, (made) => made < request.count, begin);
  return openLoop(request.count, request.perSecond, async (index) =>
    running.waitForEnding(checkout, await begin(index)),
  );
}
