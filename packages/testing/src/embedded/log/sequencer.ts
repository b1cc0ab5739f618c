import { createServer, type Socket } from 'node:net';
import { type Listening, listenOnLoopback } from '../loopback.ts';
import { type Change, lineOf, onChanges } from './changes.ts';

/** Puts all clients' changes in one order, and sends each client all of them, from the first. */
export function serveLog(): Promise<Listening> {
  const history: string[] = [];
  const clients = new Set<Socket>();

  function publish(change: Change): void {
    const line = lineOf(change);
    history.push(line);
    for (const client of clients) client.write(line);
  }

  function welcome(socket: Socket): void {
    const members = new Set<string>();
    for (const line of history) socket.write(line);
    clients.add(socket);
    onChanges(socket, (change) => {
      if (change.type === 'echo') return void socket.write(lineOf(change));
      if (change.type === 'join') members.add(change.id);
      publish(change);
    });
    // A process that dies gives up its partitions at once.
    socket.on('close', () => {
      clients.delete(socket);
      for (const id of members) publish({ type: 'leave', id });
    });
  }

  return listenOnLoopback(createServer(welcome));
}
