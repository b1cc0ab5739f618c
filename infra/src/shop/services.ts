import { fileURLToPath } from 'node:url';

export const SERVICES = ['order', 'inventory', 'payment', 'points', 'gateway'] as const;
export type ServiceName = (typeof SERVICES)[number];
export type ByService<Value> = Readonly<Record<ServiceName, Value>>;

export function byService<Value>(valueOf: (service: ServiceName) => Value): ByService<Value> {
  return Object.fromEntries(SERVICES.map((service) => [service, valueOf(service)])) as ByService<Value>;
}

/** The demo's. */
export const PORTS: ByService<number> = {
  order: 4101,
  inventory: 4102,
  payment: 4103,
  points: 4104,
  gateway: 4105,
};

/** The demo's. `order` is a keyword in SQL. */
export const DATABASES: ByService<string> = byService((service) =>
  service === 'order' ? 'orders' : service,
);

export function scriptOf(service: ServiceName): string {
  const path = service === 'gateway' ? 'infra/dist/gateway/main.js' : `services/${service}/dist/main.js`;
  return fileURLToPath(new URL(`../../../${path}`, import.meta.url));
}
