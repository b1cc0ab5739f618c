import { Customers } from './customers.ts';
import { gatherEvidence } from './evidence.ts';
import { planFaults } from './fault-plan.ts';
import { inflict } from './inflict.ts';
import { persist } from './persist.ts';
import { sagasRunning, untilQuiet } from './quiet.ts';
import { describeFault } from './report.ts';
import { Rig } from './rig.ts';
import { addressesOf, type Servers } from './servers.ts';
import { runStorm } from './storm.ts';
import { servicesOf, type System } from './system.ts';
import { judgeDrill, type Verdict } from './verdict.ts';

export interface DrillOptions {
  readonly system: System;
  readonly seed: number;
  readonly sagas: number;
  readonly faults: number;
  /** Aborting it stops the drill. The drill aborts it too, with whatever keeps it from going on. */
  readonly ending: AbortController;
  readonly progress: (line: string) => void;
}

/** However it ends, the stack's servers are running and none of its own processes is. */
export async function runDrill(servers: Servers, options: DrillOptions): Promise<Verdict> {
  const { system, ending, progress } = options;
  const rig = new Rig(system, servers);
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
    const topics = servers.replicated ? '' : `, the topics ${rig.prefix}*`;
    if (keep) progress(`Kept: the databases ${rig.id}_*${topics} and the logs in ${rig.logs}`);
  }
}

async function exercise(rig: Rig, options: DrillOptions): Promise<Verdict> {
  const { system, seed, sagas, faults, ending, progress } = options;
  const { signal } = ending;
  progress(
    `Seed ${seed}: ${sagas} sagas and ${faults} faults. Starting ${system.title}; its logs are in ${rig.logs}`,
  );
  await rig.start(seed, signal);
  await system.prepare?.(rig, sagas);

  const urls = rig.instancesOf(system.origin).map(({ process }) => process.url);
  const customers = new Customers(urls, signal);
  const faultTimes: number[] = [];
  const orders = system.planOrders(seed, sagas);
  const brokers = addressesOf(rig.servers).kafka.brokers.length;
  await runStorm({
    orders,
    faults: planFaults(seed, faults, servicesOf(system)),
    customers,
    ending,
    sagasRunning: () => sagasRunning(rig),
    inflict(fault) {
      progress(`Fault ${faultTimes.push(Date.now())} of ${faults}, ${describeFault(fault, brokers)}`);
      return inflict(rig, fault, signal);
    },
  });

  progress('Waiting for quiet');
  // One that crashed has been counted, and what it left undone need not be.
  for (const process of rig.processes) await process.spawn();
  const workLeft = await untilQuiet(rig, signal);
  progress('Auditing');
  const evidence = await persist(signal, () => gatherEvidence(rig, orders));
  const mishaps = [...rig.crashes, ...customers.failures];
  return judgeDrill(
    { planned: sagas, receipts: customers.receipts, mishaps, faultTimes, workLeft },
    evidence,
  );
}
