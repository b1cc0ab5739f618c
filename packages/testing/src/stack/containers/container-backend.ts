import { existsSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { ContainerRuntimeClient } from 'testcontainers';
import { type Backend, type Launch, StackError } from '../backend.ts';
import { requireFreePorts } from '../ports.ts';
import { probe } from '../probes.ts';
import { loopbackAddresses, type ServerName, SERVERS, TITLES } from '../servers.ts';
import { IMAGES, nameOf } from './images.ts';
import { setTimeout as sleep } from 'node:timers/promises';

type Engine = ContainerRuntimeClient['container']['dockerode'];

const NETWORK = 'quadrille-stack';
const [UNCHANGED, NOT_FOUND, CONFLICT] = [304, 404, 409];

/** Testcontainers is slow to load, so only those who use containers load it. */
async function engine(): Promise<Engine> {
  const { getContainerRuntimeClient } = await import('testcontainers');
  return (await getContainerRuntimeClient()).container.dockerode;
}

function ignoring(...statuses: number[]): (error: { statusCode?: number }) => undefined {
  return (error) => {
    if (!statuses.includes(error.statusCode ?? 0)) throw error;
  };
}

/** The servers in containers with fixed names, and their data in volumes that outlive them. */
export class ContainerBackend implements Backend {
  readonly kind = 'containers';
  readonly addresses = loopbackAddresses();
  /** Exists once containers have been used, so that nobody else waits for a search for Docker. */
  readonly #usedMarker: string;

  constructor(home: string) {
    this.#usedMarker = join(home, 'containers-used');
  }

  async hasEngine(): Promise<boolean> {
    // Testcontainers would pass over a socket that is named but missing, and use some other engine.
    const named = /^unix:\/\/(.+)/.exec(process.env.DOCKER_HOST ?? '')?.[1];
    if (named && !existsSync(named)) return false;
    return engine().then(
      () => true,
      () => false,
    );
  }

  async isRunning(server: ServerName): Promise<boolean> {
    if (!existsSync(this.#usedMarker) || !(await this.hasEngine())) return false;
    const found = await (await engine()).getContainer(nameOf(server)).inspect().catch(ignoring(NOT_FOUND));
    return found?.State.Running ?? false;
  }

  async check(servers: readonly ServerName[]): Promise<void> {
    if (!(await this.hasEngine())) {
      throw new StackError(
        'No container engine answers. Start Docker (on Debian or Ubuntu: sudo apt-get install -y docker.io), ' +
          'or run the servers as local processes with QUADRILLE_STACK=local.',
      );
    }
    await requireFreePorts(servers);
    await writeFile(this.#usedMarker, '');
    const docker = await engine();
    const network = await docker.getNetwork(NETWORK).inspect().catch(ignoring(NOT_FOUND));
    if (!network) await docker.createNetwork({ Name: NETWORK });
  }

  async launch(server: ServerName, { detach, signal, progress }: Launch): Promise<void> {
    // Confluent's registry gives up if Kafka is long in coming, as it is while its image is pulled.
    while (server === 'registry' && (await probe('kafka', this.addresses)) !== undefined) {
      await sleep(500, undefined, { signal });
    }
    progress(`${TITLES[server]} is starting (${IMAGES[server].image}, pulled on first use)`);
    await this.stop(server, { kill: true });
    const { startContainer } = await import('./start-container.ts');
    await startContainer(server, NETWORK, detach);
  }

  async stop(server: ServerName, { kill }: { readonly kill: boolean }): Promise<void> {
    if (!(await this.hasEngine())) return;
    const container = (await engine()).getContainer(nameOf(server));
    if (!kill) await container.stop({ t: 30 }).catch(ignoring(UNCHANGED, NOT_FOUND));
    await container.remove({ force: true, v: true }).catch(ignoring(NOT_FOUND, CONFLICT));
  }

  guard(): () => void {
    // Testcontainers' reaper is the guard.
    return () => {};
  }

  async lastWords(server: ServerName): Promise<string> {
    const container = (await engine()).getContainer(nameOf(server));
    const log = await container.logs({ stdout: true, stderr: true, tail: 15 }).catch(ignoring(NOT_FOUND));
    // Docker puts a header of eight bytes before each line.
    return log?.toString('latin1').replaceAll(/^.{8}/gms, '') ?? '';
  }

  async wipe(): Promise<void> {
    await this.check([]);
    const docker = await engine();
    for (const server of SERVERS) await docker.getVolume(nameOf(server)).remove().catch(ignoring(NOT_FOUND));
    await docker.getNetwork(NETWORK).remove();
    await rm(this.#usedMarker);
  }
}
