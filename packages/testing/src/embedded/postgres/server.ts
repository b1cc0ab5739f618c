import { createServer, type Socket } from 'node:net';
import { type PostgresServer, withDatabase } from '../../stack/postgres.ts';
import { LOOPBACK } from '../../stack/servers.ts';
import { listenOnLoopback } from '../loopback.ts';
import { Client } from './client.ts';
import { databaseIn, fatal, messagesFrom, WELCOME } from './messages.ts';
import { SharedSession } from './session.ts';

const PATIENCE_MS = 10_000;

interface Database {
  readonly session: Promise<SharedSession>;
  readonly clients: Map<Socket, Promise<unknown>>;
}

export interface EmbeddedPostgres extends PostgresServer {
  /** Drops every database. */
  close(): Promise<void>;
}

/** A PGlite for each database, behind one port that any Postgres client can use. */
export async function embeddedPostgres(home: string, patienceMs = PATIENCE_MS): Promise<EmbeddedPostgres> {
  const databases = new Map<string, Database>();

  async function serve(socket: Socket): Promise<void> {
    const messages = messagesFrom(socket);
    const name = databaseIn((await messages.next()).value ?? Buffer.alloc(0));
    const database = databases.get(name);
    if (!database) return void socket.end(fatal('3D000', `database "${name}" does not exist`));
    const serving = database.session.then((session) => {
      socket.write(WELCOME);
      return new Client(socket, session, patienceMs).serve(messages);
    });
    database.clients.set(socket, serving);
    await serving.finally(() => database.clients.delete(socket));
  }

  async function open(settings: readonly string[]): Promise<SharedSession> {
    // Loaded here, so that tests on real servers do not pay for it.
    const { openEngine } = await import('./engine.ts');
    return new SharedSession(await openEngine(home, settings));
  }

  async function drop(name: string): Promise<void> {
    const database = databases.get(name);
    if (!database) return;
    databases.delete(name);
    for (const socket of database.clients.keys()) socket.destroy();
    await Promise.allSettled(database.clients.values());
    await (await database.session).close();
  }

  const listening = await listenOnLoopback(
    createServer((socket) => void serve(socket).catch(() => socket.destroy())),
  );
  return {
    urlOf: (name) => withDatabase(`postgres://postgres:postgres@${LOOPBACK}:${listening.port}`, name),
    async ensure(name, settings = []) {
      const database = databases.get(name) ?? { session: open(settings), clients: new Map() };
      databases.set(name, database);
      await database.session;
    },
    drop,
    async close() {
      await listening.close();
      await Promise.all([...databases.keys()].map(drop));
    },
  };
}
