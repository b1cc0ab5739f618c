import { once } from 'node:events';
import net from 'node:net';

export interface TcpProxy {
  readonly host: string;
  readonly port: number;
  /** Connections accepted so far, those that were cut included. */
  readonly accepted: number;
  /** Bytes swallowed by the black hole so far. */
  readonly withheld: number;
  /** Bytes passed on so far. */
  readonly traffic: { readonly toServer: number; readonly toClient: number };
  /** The same URL, with the proxy's host and port. */
  url(original: string): string;
  /** Resets every connection, and each new one, as a crashed server would. */
  cut(): void;
  /** Keeps connections open and passes nothing on. With `replies`, requests still reach the server. */
  blackHole(only?: 'replies'): void;
  /** Lets new connections through. Those that lost bytes stay silent, as they would behind a firewall. */
  restore(): void;
  close(): Promise<void>;
}

/** A proxy on loopback in front of `target`, a URL or `host:port`, for outages that touch no other test. */
export async function tcpProxy(target: string): Promise<TcpProxy> {
  const { hostname, port: targetPort } = new URL(target.includes('://') ? target : `tcp://${target}`);
  const sockets = new Set<net.Socket>();
  const traffic = { toServer: 0, toClient: 0 };
  let state: 'open' | 'cut' | 'silent' | 'replies' = 'open';
  let accepted = 0;
  let withheld = 0;

  function forward(from: net.Socket, to: net.Socket, direction: keyof typeof traffic) {
    let lostBytes = false;
    const isSilent = () =>
      lostBytes || state === 'silent' || (state === 'replies' && direction === 'toClient');
    sockets.add(from);
    from.on('data', (chunk) => {
      lostBytes = isSilent();
      if (lostBytes) return void (withheld += chunk.length);
      traffic[direction] += chunk.length;
      to.write(chunk);
    });
    from.on('error', () => {});
    from.on('close', () => {
      sockets.delete(from);
      if (!isSilent()) to.end();
    });
  }

  const server = net.createServer({ noDelay: true }, (client) => {
    accepted++;
    if (state === 'cut') return void client.on('error', () => {}).resetAndDestroy();
    const upstream = net.connect({ host: hostname, port: Number(targetPort), noDelay: true });
    forward(client, upstream, 'toServer');
    forward(upstream, client, 'toClient');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { address: host, port } = server.address() as net.AddressInfo;

  function cut() {
    state = 'cut';
    for (const socket of sockets) {
      if (socket.readyState === 'open') socket.resetAndDestroy();
      else socket.destroy();
    }
  }

  return {
    host,
    port,
    traffic,
    get accepted() {
      return accepted;
    },
    get withheld() {
      return withheld;
    },
    url: (original) => Object.assign(new URL(original), { hostname: host, port: String(port) }).href,
    cut,
    blackHole: (only) => void (state = only ?? 'silent'),
    restore: () => void (state = 'open'),
    async close() {
      cut();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}
