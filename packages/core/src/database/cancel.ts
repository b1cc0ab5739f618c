import { connect, type Socket } from 'node:net';
import type pg from 'pg';
import { serialize } from 'pg-protocol';

const PATIENCE_MS = 5000;

/** What Postgres told the client as it connected, which `pg`'s types leave out. */
interface BackendKey {
  readonly processID: number;
  readonly secretKey: number;
}

/**
 * Asks Postgres to stop the statement that a client is running. It would not notice a closed socket
 * before that statement ended, and would keep its locks as long. The request gets no answer.
 */
export function cancelStatement(client: pg.PoolClient): void {
  const { processID, secretKey, host, port } = client as pg.PoolClient &
    BackendKey &
    Pick<pg.Client, 'host' | 'port'>;
  // By address, since the name may stand for several servers.
  const { remoteAddress = host } = client.connection.stream as Socket;
  const socket = connect(
    host.startsWith('/') ? { path: `${host}/.s.PGSQL.${port}` } : { host: remoteAddress, port },
  );
  socket.on('error', () => {});
  socket.setTimeout(PATIENCE_MS, () => socket.destroy());
  socket.unref().end(serialize.cancel(processID, secretKey));
}
