import { setTimeout as sleep } from 'node:timers/promises';
import type { ServerName } from '@quadrille/testing';
import { type Broker, queryOnce } from '@quadrille/testing/internal';
import type { ServiceProcess } from '../shop/service-process.ts';
import type { Fault } from './fault-plan.ts';
import { persist } from './persist.ts';
import type { Rig } from './rig.ts';
import { singleStatements, STATEMENTS } from './slow-statements.ts';
import { servicesOf } from './system.ts';

const DELAY_EVERY_MS = 400;

/** Does one fault's harm, then repairs it. If `signal` cuts that short, a server is still brought back. */
export async function inflict(rig: Rig, fault: Fault, signal: AbortSignal): Promise<void> {
  const { kind, service, instance, holdMs } = fault;
  const instances = rig.instancesOf(service);
  const { process, links, lags } = rig.instance(service, instance);
  const { stack, replicated } = rig.servers;
  const hold = (): Promise<void> => sleep(holdMs, undefined, { signal });

  async function without(server: ServerName, meanwhile: () => Promise<void>): Promise<void> {
    await stack.stopServer(server, { kill: kind.startsWith('kill-') });
    await meanwhile().finally(() => stack.startServer(server));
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
    case 'delay': {
      const lag = singleStatements(STATEMENTS[fault.statements], fault.lagMs, DELAY_EVERY_MS);
      lags.add(lag);
      return hold().finally(() => lags.delete(lag));
    }
    case 'read-only':
      return readOnly(rig, hold);
    case 'rewind':
      await Promise.all(instances.map((each) => stopInOrder(each.process)));
      await rewind(rig, fault, signal);
      await Promise.all(instances.map((each) => revive(each.process)));
      return;
    case 'kill-kafka':
    case 'restart-kafka': {
      if (!replicated) return without('kafka', hold);
      const broker = replicated.brokers[fault.broker % replicated.brokers.length] as Broker;
      await broker.stop(kind === 'kill-kafka' ? 'SIGKILL' : 'SIGTERM');
      await broker.start();
      return replicated.untilInSync(signal);
    }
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

/**
 * As in a failover that lands on a standby: every session ends, and those opened meanwhile are read-only for good.
 * Only the drill's own databases are touched, and not the gateway's.
 */
async function readOnly(rig: Rig, meanwhile: () => Promise<void>): Promise<void> {
  const url = rig.servers.stack.databaseUrl('postgres');
  const databases = servicesOf(rig.system).map((service) => rig.databaseOf(service));
  const alterAll = (change: string): Promise<unknown> =>
    queryOnce(url, databases.map((database) => `alter database ${database} ${change}`).join('; '));
  await alterAll('set default_transaction_read_only = on');
  try {
    await queryOnce(url, 'select pg_terminate_backend(pid) from pg_stat_activity where datname = any($1)', [
      databases,
    ]);
    await meanwhile();
  } finally {
    await alterAll('reset default_transaction_read_only');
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
