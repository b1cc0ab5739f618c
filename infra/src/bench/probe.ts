import { ShopError, type ServiceProcess } from '../shop/service-process.ts';
import type { Request, Usage } from './agent.ts';
import { serverCpu } from './cpu.ts';

/** Asks the agent inside a service. */
export async function ask<Reply>(service: ServiceProcess | undefined, request: Request): Promise<Reply> {
  return (await service?.ask(request)) as Reply;
}

/** CPU time so far in milliseconds, for each service and each server. */
export async function cpuUsed(services: readonly ServiceProcess[]): Promise<Record<string, number>> {
  const used: Record<string, number> = {};
  for (const service of services) {
    used[service.name] = (used[service.name] ?? 0) + (await ask<Usage>(service, { do: 'report' })).cpuMs;
  }
  return { ...used, ...(await serverCpu()) };
}

/** Of the largest. */
export async function peakRssMb(services: readonly ServiceProcess[]): Promise<number> {
  const usages = await Promise.all(services.map((service) => ask<Usage>(service, { do: 'report' })));
  return Math.max(...usages.map((usage) => usage.peakRssMb));
}

/** A deadlock that reached a handler as a failure would show here. */
export async function requireNoFailures(services: readonly ServiceProcess[]): Promise<void> {
  for (const service of services) {
    const metrics = await (await fetch(`${service.url}/metrics`)).text();
    const failure = /^quadrille_(dead_letters_total|retries_total.*handler-error).*/m.exec(metrics);
    if (failure) throw new ShopError(`A handler failed during the run: ${failure[0]}`);
  }
}
