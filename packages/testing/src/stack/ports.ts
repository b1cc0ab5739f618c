import { createServer } from 'node:net';
import { StackError } from './backend.ts';
import { LOOPBACK, PORTS, type ServerName, TITLES } from './servers.ts';

const PORTS_OF: Record<ServerName, readonly number[]> = {
  kafka: [PORTS.kafka, PORTS.kafkaController, PORTS.kafkaSecure],
  registry: [PORTS.registry],
  postgres: [PORTS.postgres],
};

function isTaken(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const listener = createServer((socket) => socket.destroy());
    listener.once('error', () => resolve(true));
    listener.listen(port, LOOPBACK, () => listener.close(() => resolve(false)));
  });
}

export async function takenPorts(server: ServerName): Promise<number[]> {
  const taken = await Promise.all(PORTS_OF[server].map(isTaken));
  return PORTS_OF[server].filter((_, index) => taken[index]);
}

export async function requireFreePorts(servers: readonly ServerName[]): Promise<void> {
  const lines: string[] = [];
  for (const server of servers) {
    for (const port of await takenPorts(server)) {
      lines.push(`Port ${port} (${TITLES[server]}) is in use. To see by what: lsof -i :${port}`);
    }
  }
  if (lines.length === 0) return;
  const remedy =
    'Stop what is listening (it may be the stack of another user), or use your own servers: ' +
    'set KAFKA_BROKERS, SCHEMA_REGISTRY_URL and DATABASE_URL.';
  throw new StackError([...lines, remedy].join('\n'));
}
