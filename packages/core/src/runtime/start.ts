import { randomUUID } from 'node:crypto';
import { pino } from 'pino';
import { isRefusal } from '../database/errors.ts';
import { openDatabase } from '../database/open.ts';
import type { Definition } from '../declare/definition.ts';
import { messageOf, QuadrilleError, Unavailable } from '../errors.ts';
import { kafkaTransport } from '../kafka/transport.ts';
import { Recovery } from '../recovery/recovery.ts';
import { systemClock } from '../timing.ts';
import { schemaRegistry } from '../wire/registry.ts';
import { Assembly } from './assembly.ts';
import type { StartOptions } from './options.ts';
import type { RunningParticipant } from './running.ts';
import { settingsOf } from './settings.ts';

export async function start<Deps, Tx>(
  definition: Definition,
  options: StartOptions<Deps, Tx>,
): Promise<RunningParticipant<Tx>> {
  const settings = settingsOf(definition, options);
  const log = (options.logger ?? pino()).child({ participant: definition.name });
  const database = openDatabase<Tx>(options.database);
  try {
    const assembly = new Assembly(definition, options, settings, {
      database,
      registry: schemaRegistry(options.registry),
      transport: kafkaTransport(options.kafka, log, definition.name),
      log,
      clock: systemClock,
      random: Math.random,
      newId: randomUUID,
      undertake: (_, work) => work(),
      recovers: true,
    });
    const engine = await onceDatabaseIsUp(assembly, options.signal, () => assembly.open());
    if (engine.startsIn > 0) await assembly.timers.pause(engine.startsIn + 1, options.signal);
    const recovery = new Recovery(
      engine,
      assembly.troubles,
      kafkaTransport(options.kafka, log, definition.name),
      settings.topicFor,
    );
    await onceDatabaseIsUp(assembly, options.signal, () => recovery.start());
    return assembly.run(engine, recovery).api();
  } catch (error) {
    await database.close();
    throw error;
  }
}

async function onceDatabaseIsUp<Result>(
  { troubles, timers }: Pick<Assembly<unknown>, 'troubles' | 'timers'>,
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
      await timers.pause(timers.backoffMs(failures, 2000), signal);
    }
  }
}
