import pLimit from 'p-limit';
import { DatabaseUnavailable } from '../../database/errors.ts';
import {
  activeContext,
  activeTrace,
  lendTraceStates,
  outsideTraces,
  type TraceHeaders,
} from '../../telemetry/tracing.ts';
import type { Timers } from '../../timing.ts';

const MAX_ITEMS = 500;
/** How long items wait for the run before theirs. */
const PATIENCE_MS = 250;
/** So that a slow database gets larger runs, and not ever more of them. */
const MAX_RUNS = 4;

interface Call<Item, Result> {
  readonly item: Item;
  readonly resolve: (result: Result) => void;
  readonly reject: (error: unknown) => void;
  readonly trace: TraceHeaders;
  readonly inContext: ReturnType<typeof activeContext>;
}

/** Gathers the calls that arrive during one run into the next. A lone call runs at once. */
export function grouped<Item, Result>(
  run: (items: readonly Item[], traceparents: readonly (string | undefined)[]) => Promise<readonly Result[]>,
  enabled: boolean,
  timers: Timers,
): (item: Item) => Promise<Result> {
  const waiting: Call<Item, Result>[] = [];
  const inTurn = pLimit(MAX_RUNS);
  let busy = false;

  async function settle(calls: readonly Call<Item, Result>[]): Promise<void> {
    const takeBack = lendTraceStates(calls.map((call) => call.trace));
    try {
      const items = calls.map((call) => call.item);
      const traceparents = calls.map((call) => call.trace.traceparent);
      const inContext = calls.length === 1 && calls[0] ? calls[0].inContext : outsideTraces;
      const results = await inContext(() => run(items, traceparents));
      takeBack();
      for (const [index, call] of calls.entries()) call.resolve(results[index] as Result);
    } catch (error) {
      takeBack();
      // After an outage the commit may have happened, so running again could do the work twice.
      const final = calls.length === 1 || error instanceof DatabaseUnavailable;
      if (final) for (const call of calls) call.reject(error);
      else for (const call of calls) void inTurn(() => settle([call]));
    }
  }

  async function drain(): Promise<void> {
    busy = true;
    while (waiting.length > 0) {
      await new Promise<void>((next) => {
        void inTurn(async () => {
          const cancel = timers.after(PATIENCE_MS, next);
          await settle(waiting.splice(0, MAX_ITEMS));
          cancel();
          next();
        });
      });
    }
    busy = false;
  }

  return (item) =>
    new Promise((resolve, reject) => {
      const call = { item, resolve, reject, trace: activeTrace(), inContext: activeContext() };
      if (!enabled) return void settle([call]);
      waiting.push(call);
      if (!busy) void drain();
    });
}
