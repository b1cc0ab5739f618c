import { GenericContainer, Wait } from 'testcontainers';
import { LOOPBACK, PORTS, type ServerName } from '../servers.ts';
import { IMAGES, nameOf } from './images.ts';

/** Testcontainers publishes on every interface, and these servers have no secret passwords. */
class LoopbackContainer extends GenericContainer {
  withLoopbackPort(container: number, host: number): this {
    this.withExposedPorts({ container, host });
    this.hostConfig.PortBindings = { [`${container}/tcp`]: [{ HostIp: LOOPBACK, HostPort: String(host) }] };
    return this;
  }
}

export async function startContainer(server: ServerName, network: string, detach: boolean): Promise<void> {
  const { image, port, environment, command, data } = IMAGES[server];
  const container = new LoopbackContainer(image)
    .withName(nameOf(server))
    .withNetworkMode(network)
    .withLoopbackPort(port, PORTS[server])
    .withEnvironment(environment)
    .withBindMounts(data ? [{ source: nameOf(server), target: data }] : [])
    // Testcontainers' reaper removes the container when this process ends, however it ends.
    .withAutoCleanup(!detach)
    // An empty list waits for nothing: the stack asks each server in its own protocol.
    .withWaitStrategy(Wait.forAll([]));
  await (command ? container.withCommand(command) : container).start();
}
