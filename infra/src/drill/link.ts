import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Server, type Socket } from 'node:net';
import type { Transform } from 'node:stream';

const HOST = '127.0.0.1';

/** A broker's address as Kafka's protocol writes it. */
function advertised(port: number): Buffer {
  const bytes = Buffer.from(`${HOST}\0\0\0\0`);
  bytes.writeInt32BE(port, HOST.length);
  return bytes;
}

interface Route {
  readonly listener: Server;
  readonly port: number;
  /** The server's address and the listener's. */
  readonly theirs: Buffer;
  readonly ours: Buffer;
}

/** The network between one process and some servers on this machine, as a relay that can fail. */
export class Link {
  readonly #routes: Route[] = [];
  readonly #sockets = new Set<Socket>();
  readonly #filter: (() => Transform) | undefined;
  #state: 'up' | 'cut' | 'losing-replies' = 'up';

  private constructor(filter?: () => Transform) {
    this.#filter = filter;
  }

  /** `filter` makes a stream for each connection's requests to pass through. */
  static async to(ports: readonly number[], filter?: () => Transform): Promise<Link> {
    const link = new Link(filter);
    for (const target of ports) {
      const listener = createServer({ noDelay: true }, (client) => link.#relay(client, target));
      await once(listener.listen(0, HOST), 'listening');
      const { port } = listener.address() as AddressInfo;
      link.#routes.push({ listener, port, theirs: advertised(target), ours: advertised(port) });
    }
    return link;
  }

  /** Where to connect in place of each server, joined by commas. */
  get hosts(): string {
    return this.#routes.map(({ port }) => `${HOST}:${port}`).join();
  }

  /** Drops every connection, and each new one. */
  cut(): void {
    this.#state = 'cut';
    for (const socket of this.#sockets) socket.destroy();
  }

  /** The server still hears everything. */
  loseReplies(): void {
    this.#state = 'losing-replies';
  }

  /** A connection that has lost bytes cannot go on, so all start afresh. */
  mend(): void {
    this.cut();
    this.#state = 'up';
  }

  close(): void {
    this.cut();
    for (const { listener } of this.#routes) listener.close();
  }

  #relay(client: Socket, target: number): void {
    if (this.#state === 'cut') return void client.destroy();
    const server = connect({ host: HOST, port: target, noDelay: true });
    const filter = this.#filter?.();
    filter?.pipe(server);
    const requests = filter ?? server;
    client.pipe(requests);
    server.on('data', (chunk: Buffer) => {
      // Kafka tells its clients where to connect next, which would take them round the link.
      for (const { theirs, ours } of this.#routes) {
        for (let at = chunk.indexOf(theirs); at >= 0; at = chunk.indexOf(theirs, at)) ours.copy(chunk, at);
      }
      if (this.#state === 'up') client.write(chunk);
    });
    server.on('close', () => client.end());
    client.on('close', () => requests.end());
    for (const socket of [client, server]) {
      this.#sockets.add(socket);
      socket.on('error', () => {}).on('close', () => this.#sockets.delete(socket));
    }
  }
}
