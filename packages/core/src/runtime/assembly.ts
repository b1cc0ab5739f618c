import type { Definition } from '../declare/definition.ts';
import { Engine, type EngineOptions } from '../engine/engine.ts';
import type { Setup } from '../engine/setup.ts';
import type { Recovery } from '../recovery/recovery.ts';
import { type Clock, Timers } from '../timing.ts';
import type { Transport } from '../transport/transport.ts';
import { CrashGuard } from './crash-guard.ts';
import { DatabaseWatch } from './database-watch.ts';
import type { RuntimeOptions } from './options.ts';
import { type Hooks, Runtime } from './runtime.ts';
import type { Settings } from './settings.ts';
import { Troubles } from '../telemetry/troubles.ts';

/** All of the world that the runtime touches. `start` hands it the real one, and the driver a virtual one. */
export interface Platform<Tx> extends Pick<
  Setup<Tx>,
  'database' | 'registry' | 'log' | 'random' | 'newId' | 'undertake' | 'virtualTime' | 'recovers'
> {
  readonly clock: Clock;
  readonly transport: Transport;
}

type Options = Hooks & Pick<RuntimeOptions, 'retry'> & { readonly deps?: unknown };

/** Puts a participant's runtime together, in two stages: `open` needs the database, and `run` sets it to work. */
export class Assembly<Tx> {
  readonly troubles: Troubles;
  readonly timers: Timers;
  readonly #engineOptions: EngineOptions<Tx>;
  readonly #guard: CrashGuard;
  readonly #assemble: (engine: Engine<Tx>, recovery: Recovery<Tx> | undefined) => Runtime<Tx>;
  #runtime: Runtime<Tx> | undefined;

  constructor(
    definition: Definition,
    options: Options,
    settings: Settings,
    { clock, transport, ...platform }: Platform<Tx>,
  ) {
    const troubles = (this.troubles = new Troubles(platform.log));
    const timers = (this.timers = new Timers(clock, platform.random));
    const watch = new DatabaseWatch(platform.database, troubles, timers);
    const guard = (this.#guard = new CrashGuard(watch.database, definition.name, platform.newId(), timers));
    this.#engineOptions = {
      ...platform,
      definition,
      database: watch.database,
      deps: options.deps,
      retry: options.retry,
      handlerTimeoutMs: settings.handlerTimeoutMs,
      timers,
      now: clock.now,
      onCommitted: (committed) => this.#runtime?.onCommitted(committed),
      onUnseenWrite: () => this.#runtime?.onUnseenWrite(),
    };
    this.#assemble = (engine, recovery) =>
      new Runtime({ engine, guard, watch, recovery, troubles, transport, hooks: options, settings });
  }

  /** Safe to call again after it has failed. */
  async open(): Promise<Engine<Tx>> {
    const engine = await Engine.open(this.#engineOptions);
    await this.#guard.start();
    return engine;
  }

  run(engine: Engine<Tx>, recovery?: Recovery<Tx>): Runtime<Tx> {
    return (this.#runtime = this.#assemble(engine, recovery));
  }
}
