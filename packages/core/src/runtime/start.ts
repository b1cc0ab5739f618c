import { randomUUID } from 'node:crypto';
import { pino } from 'pino';
import { isRefusal } from '../database/errors.ts';
import { openDatabase } from '../database/open.ts';
import type { Definition } from '../declare/definition.ts';
import { Engine, type EngineOptions } from '../engine/engine.ts';
import { messageOf, QuadrilleError, Unavailable } from '../errors.ts';
import { kafkaTransport } from '../kafka/transport.ts';
import { Recovery } from '../recovery/recovery.ts';
import { schemaRegistry } from '../wire/registry.ts';
import { CrashGuard } from './crash-guard.ts';
import { DatabaseWatch } from './database-watch.ts';
import type { StartOptions } from './options.ts';
import type { RunningParticipant } from './running.ts';
import { Runtime } from './runtime.ts';
import { settingsOf } from './settings.ts';
import { backoffMs, pause } from '../timing.ts';
import { Troubles } from './troubles.ts';

export async function start<Deps, Tx>(
  definition: Definition,
  options: StartOptions<Deps, Tx>,
): Promise<RunningParticipant<Tx>> {
  const settings = settingsOf(definition, options);
  const log = (options.logger ?? pino()).child({ participant: definition.name });
  const troubles = new Troubles(log);
  const watch = new DatabaseWatch<Tx>(openDatabase(options.database), troubles);
  const { database } = watch;
  let runtime: Runtime<Tx> | undefined;
  const engineOptions: EngineOptions<Tx> = {
    definition,
    database,
    registry: schemaRegistry(options.registry),
    deps: options.deps,
    log,
    retry: options.retry,
    handlerTimeoutMs: settings.handlerTimeoutMs,
    recovers: true,
    now: Date.now,
    random: Math.random,
    newId: randomUUID,
    onCommitted: (committed) => runtime?.onCommitted(committed),
    onUnseenWrite: () => runtime?.onUnseenWrite(),
  };
  try {
    const guard = new CrashGuard(database, definition.name);
    const engine = await onceDatabaseIsUp(troubles, options.signal, async () => {
      const opened = await Engine.open(engineOptions);
      await guard.start();
      return opened;
    });
    if (engine.startsIn > 0) await pause(engine.startsIn + 1, options.signal);
    const recovery = new Recovery(engine, troubles, kafkaTransport(options.kafka, log), settings.topicFor);
    await onceDatabaseIsUp(troubles, options.signal, () => recovery.start());
    runtime = new Runtime(engine, guard, watch, recovery, troubles, options, settings);
    return runtime.api();
  } catch (error) {
    await database.close();
    throw error;
  }
}

async function onceDatabaseIsUp<Result>(
  troubles: Troubles,
  signal: AbortSignal | undefined,
  work: () => Promise<Result>,
): Promise<Result> {
  for (let failures = 0; ; failures++) {
    signal?.throwIfAborted();
    try {
      const result = await work();
      troubles.end('database');
      return result;
    } catch (error) {
      if (!(error instanceof Unavailable)) throw error;
      if (isRefusal(error)) {
        const message = `Postgres refused the connection: ${messageOf(error.cause)}. Check the database's name, user, password and TLS settings.`;
        throw new QuadrilleError('INVALID_CONFIGURATION', message, { cause: error.cause });
      }
      troubles.begin('database', error);
      await pause(backoffMs(failures, 2000), signal);
    }
  }
}
