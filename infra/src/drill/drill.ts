import type { Stack } from '@quadrille/testing';
import { Customers } from './customers.ts';
import { gatherEvidence } from './evidence.ts';
import { planFaults } from './fault-plan.ts';
import { inflict } from './inflict.ts';
import { planOrders, stockShop } from './order-plan.ts';
import { persist } from './persist.ts';
import { sagasRunning, untilQuiet } from './quiet.ts';
import { describeFault } from './report.ts';
import { Rig } from './rig.ts';
import { runStorm } from './storm.ts';
import { judgeDrill, type Verdict } from './verdict.ts';

export interface DrillOptions {
  readonly seed: number;
  readonly sagas: number;
  readonly faults: number;
  /** Aborting it stops the drill. The drill aborts it too, with whatever keeps it from going on. */
  readonly ending: AbortController;
  readonly progress: (line: string) => void;
}

/** However it ends, the stack's servers are running and none of its own processes is. */
export async function runDrill(stack: Stack, options: DrillOptions): Promise<Verdict> {
  const { ending, progress } = options;
  const rig = new Rig(stack);
  let keep = true;
  try {
    const verdict = await exercise(rig, options);
    keep = !verdict.passed;
    return verdict;
  } catch (error) {
    // An interrupted drill has nothing to show.
    keep = !ending.signal.aborted || ending.signal.reason instanceof Error;
    throw error;
  } finally {
    await rig.close({ keep });
    if (keep)
      progress(`Kept: the databases ${rig.id}_*, the topics ${rig.prefix}* and the logs in ${rig.logs}`);
  }
}

async function exercise(rig: Rig, { seed, sagas, faults, ending, progress }: DrillOptions): Promise<Verdict> {
  const { signal } = ending;
  progress(
    `Seed ${seed}: ${sagas} sagas and ${faults} faults. Starting the shop; its logs are in ${rig.logs}`,
  );
  const shop = await rig.start(seed, signal);
  await stockShop(shop.client, sagas);

  const urls = rig.instancesOf('order').map(({ process }) => process.url);
  const customers = new Customers(urls, signal);
  const faultTimes: number[] = [];
  await runStorm({
    orders: planOrders(seed, sagas),
    faults: planFaults(seed, faults),
    customers,
    ending,
    sagasRunning: () => sagasRunning(rig),
    inflict(fault) {
      progress(`Fault ${faultTimes.push(Date.now())} of ${faults}, ${describeFault(fault)}`);
      return inflict(rig, fault, signal);
    },
  });

  progress('Waiting for quiet');
  // One that crashed has been counted, and what it left undone need not be.
  for (const process of shop.processes) await process.spawn();
  const workLeft = await untilQuiet(rig, signal);
  progress('Auditing');
  const evidence = await persist(signal, () => gatherEvidence(rig));
  const mishaps = [...rig.crashes, ...customers.failures];
  return judgeDrill(
    { planned: sagas, receipts: customers.receipts, mishaps, faultTimes, workLeft },
    evidence,
  );
}
