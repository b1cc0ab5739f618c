import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

const HOST = '127.0.0.1';

/** A broker's address as Kafka's protocol writes it. */
function advertised(port: number): Buffer {
  const bytes = Buffer.from(`${HOST}\0\0\0\0`);
  bytes.writeInt32BE(port, HOST.length);
  return bytes;
}

/** The network between one process and one server on this machine, as a relay that can fail. */
export class Link {
  readonly #server = createServer({ noDelay: true }, (client) => this.#relay(client));
  readonly #sockets = new Set<Socket>();
  readonly #target: number;
  #state: 'up' | 'cut' | 'losing-replies' = 'up';
  #port = 0;

  private constructor(target: number) {
    this.#target = target;
  }

  static async to(port: number): Promise<Link> {
    const link = new Link(port);
    await once(link.#server.listen(0, HOST), 'listening');
    link.#port = (link.#server.address() as AddressInfo).port;
    return link;
  }

  get host(): string {
    return `${HOST}:${this.#port}`;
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
    this.#server.close();
  }

  #relay(client: Socket): void {
    if (this.#state === 'cut') return void client.destroy();
    const server = connect({ host: HOST, port: this.#target, noDelay: true });
    const [theirs, ours] = [advertised(this.#target), advertised(this.#port)];
    client.pipe(server);
    server.on('data', (chunk: Buffer) => {
      // Kafka tells its clients where to connect next, which would take them round the link.
      for (let at = chunk.indexOf(theirs); at >= 0; at = chunk.indexOf(theirs, at)) ours.copy(chunk, at);
      if (this.#state === 'up') client.write(chunk);
    });
    server.on('close', () => client.end());
    client.on('close', () => server.end());
    for (const socket of [client, server]) {
      this.#sockets.add(socket);
      socket.on('error', () => {}).on('close', () => this.#sockets.delete(socket));
    }
  }
}
