import { once } from 'node:events';
import type { AddressInfo, Server, Socket } from 'node:net';
import { LOOPBACK } from '../stack/servers.ts';

export interface Listening {
  readonly port: number;
  /** Also cuts off whoever is connected. */
  close(): Promise<void>;
}

/** Listens on any free port. Its clients keep this process alive, and the server itself does not. */
export async function listenOnLoopback(server: Server): Promise<Listening> {
  const sockets = new Set<Socket>();
  server.on('connection', (socket) => {
    sockets.add(socket.setNoDelay().unref());
    socket.on('error', () => {}).on('close', () => sockets.delete(socket));
  });
  await once(server.listen(0, LOOPBACK).unref(), 'listening');
  return {
    port: (server.address() as AddressInfo).port,
    async close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
