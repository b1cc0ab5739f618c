import { z } from 'zod';
import type { DatabaseAdapter, PostgresOptions } from '../database/adapter.ts';
import type { MaybePromise, Transaction } from '../declare/handler.ts';
import type { Participant } from '../participant.ts';
import type { RuntimeOptions, StartOptions } from '../runtime/options.ts';
import type { RunningParticipant } from '../runtime/running.ts';
import { hasTracingSdk } from '../telemetry/tracing.ts';
import { Hosted } from './hosted.ts';
import type { App } from './server.ts';
import { runtimeEnvironment } from './service-environment.ts';
import { traceEnvironment } from './trace-environment.ts';

type Settings<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>>;

interface HostOptions<Deps, Tx, Shape extends z.ZodRawShape> extends Pick<RuntimeOptions, 'onDeadLetter'> {
  /** Where to listen unless `PORT` is set. */
  readonly port: number;
  /** The service's own environment variables. They are checked together with the host's. */
  readonly settings?: Shape;
  /** Makes what handlers get as `deps`. */
  readonly deps?: (settings: Settings<Shape>) => MaybePromise<Deps>;
  /** Makes the adapter, for a participant declared with another `Tx`. */
  readonly database?: (options: PostgresOptions) => DatabaseAdapter<Tx>;
  /** Applies unless `GROUP_COMMIT` is set. Default false. */
  readonly groupCommit?: boolean;
  /** Adds routes. Until the database has been reached, `sagas` throws `Unavailable`, which is a 503. */
  readonly routes?: (
    app: App,
    sagas: RunningParticipant<Tx>,
    settings: Settings<Shape>,
  ) => MaybePromise<void>;
}

export type ServeOptions<Deps, Tx, Shape extends z.ZodRawShape> = HostOptions<Deps, Tx, Shape> &
  (undefined extends Deps ? unknown : { readonly deps: unknown }) &
  (Transaction extends Tx ? unknown : { readonly database: unknown });

/**
 * Runs a participant as this process's one job: configured by the environment, served over HTTP,
 * and stopped by SIGTERM or SIGINT. Resolves once it has started; exits with status 1 if it cannot.
 */
export async function serve<Deps, Tx, Shape extends z.ZodRawShape = Record<never, never>>(
  participant: Participant<Deps, Tx>,
  options: ServeOptions<NoInfer<Deps>, NoInfer<Tx>, Shape>,
): Promise<void> {
  // Loaded here, so that a declaration that only reads its settings pays for no HTTP server.
  const { createServer, listen, runProcess } = await import('../internal/host.ts');
  const { name } = participant;
  const more = {
    runtime: runtimeEnvironment,
    // An SDK that the program set up itself has read these variables, by its own rules.
    protocol: hasTracingSdk() ? z.transform(() => undefined) : traceEnvironment,
    own: z.object(options.settings),
  };
  await runProcess(
    { name, port: options.port, sections: (standard) => ({ ...standard, ...more }) },
    async (hosting) => {
      const { server, logger, metrics, onStop } = hosting;
      const { cluster, database, runtime, protocol, own } = hosting.settings;
      const settings = own as Settings<Shape>;
      const hosted = new Hosted<Tx>();
      const { sagas } = hosted;
      const app = await createServer({
        name,
        token: server.token,
        logger,
        metrics,
        health: () => sagas.health(),
      });
      const endTraces =
        protocol && (await (await import('./trace-export.ts')).exportTraces(app, { name, protocol, logger }));
      await options.routes?.(app, sagas, settings);
      const deps = await options.deps?.(settings);

      onStop(async () => {
        hosted.beginStopping();
        await app.close();
        await sagas.stop();
        await endTraces?.();
      });
      await listen(app, server);
      const { prefix, ...servers } = cluster;
      const common: RuntimeOptions = {
        ...servers,
        ...runtime,
        consumerGroup: prefix + name,
        groupCommit: runtime.groupCommit ?? options.groupCommit,
        onDeadLetter: options.onDeadLetter,
        logger,
        metrics,
      };
      const start = { ...common, deps, database: options.database?.(database) ?? database };
      await hosted.start((signal) => participant.start({ ...start, signal } as StartOptions<Deps, Tx>));
    },
  );
}
