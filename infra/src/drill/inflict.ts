import { setTimeout as sleep } from 'node:timers/promises';
import type { ServerName } from '@quadrille/testing';
import type { ServiceProcess } from '../shop/service-process.ts';
import type { Fault } from './fault-plan.ts';
import { persist } from './persist.ts';
import type { Instance, Rig } from './rig.ts';

/** Does one fault's harm, then repairs it. If `signal` cuts that short, a server is still brought back. */
export async function inflict(rig: Rig, fault: Fault, signal: AbortSignal): Promise<void> {
  const { kind, service, instance, holdMs } = fault;
  const instances = rig.instancesOf(service);
  const { process, links } = instances[instance] as Instance;
  const hold = (): Promise<void> => sleep(holdMs, undefined, { signal });

  async function without(server: ServerName, meanwhile: () => Promise<void>): Promise<void> {
    await rig.stack.stopServer(server, { kill: kind.startsWith('kill-') });
    await meanwhile().finally(() => rig.stack.startServer(server));
  }

  async function stopInOrder(target: ServiceProcess): Promise<void> {
    const wasRunning = target.pid !== undefined;
    const status = await target.stop();
    if (wasRunning && status !== 0)
      rig.crashes.push(`The ${target.name} service did not stop in order. See ${target.logFile}.`);
  }

  /** It cannot be ready while another fault lasts, so this waits only for its port. */
  async function revive(target: ServiceProcess): Promise<void> {
    signal.throwIfAborted();
    await target.spawn();
    await persist(signal, async () => target.pid && (await fetch(`${target.url}/healthz`)).text());
  }

  switch (kind) {
    case 'kill':
      await process.stop('SIGKILL');
      await hold();
      return revive(process);
    case 'freeze':
      process.signal('SIGSTOP');
      return hold().finally(() => process.signal('SIGCONT'));
    case 'cut-kafka':
    case 'cut-postgres': {
      const link = kind === 'cut-kafka' ? links.kafka : links.postgres;
      if (fault.losesReplies) link.loseReplies();
      else link.cut();
      return hold().finally(() => link.mend());
    }
    case 'rewind':
      await Promise.all(instances.map((each) => stopInOrder(each.process)));
      await rewind(rig, fault, signal);
      await Promise.all(instances.map((each) => revive(each.process)));
      return;
    case 'kill-kafka':
    case 'restart-kafka':
      return without('kafka', hold);
    case 'kill-postgres':
    case 'restart-postgres':
      return without('postgres', hold);
    case 'kill-registry':
    case 'restart-registry':
      return without('registry', async () => {
        await stopInOrder(process);
        await revive(process);
        await hold();
      });
  }
}

/** Kafka refuses until the group is empty, and a member that was killed stays in it until its session ends. */
async function rewind(rig: Rig, { service, percent }: Fault, signal: AbortSignal): Promise<void> {
  const offsets = await persist(signal, () => rig.offsetsOf(service));
  const earlier = offsets.map(({ topic, partition, committed = 0 }) => ({
    topic,
    partition,
    offset: Math.floor(committed * (1 - percent / 100)),
  }));
  await persist(signal, () => rig.admin.setGroupOffsets(rig.prefix + service, earlier));
}
