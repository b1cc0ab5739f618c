type Send = (sql: string, parameters: unknown[]) => Promise<readonly unknown[]>;

const SET = /(?:^|;|\*\/|\$|\bbegin)\s*(?:re)?set\s+(?:(?:local|session)\s+)?([\w."]+)/gim;
const SET_CONFIG = /\bset_config\s*\(\s*(?:'([^']+)'|\$(\d+))/gi;
/** Settings that SET knows by other words. */
const ALIASES = new Map([
  ['time', 'timezone'],
  ['schema', 'search_path'],
  ['authorization', 'session_authorization'],
]);

/** The settings that a statement may change. Naming one too many does no harm. */
function settingsIn(sql: string, parameters: readonly unknown[]): string[] {
  const names = [
    ...Array.from(sql.matchAll(SET), ([, name = '']) => name.replaceAll('"', '')),
    ...Array.from(sql.matchAll(SET_CONFIG), ([, name, position]) => name ?? parameters[Number(position) - 1]),
  ];
  return names.map((name) => String(name).toLowerCase()).map((name) => ALIASES.get(name) ?? name);
}

/**
 * What a handler that runs inside other code has changed of that code's settings. RESET would lose the caller's own,
 * and Postgres cannot list custom settings, so each is read just before a statement that names it.
 */
class CallerSettings {
  readonly #send: Send;
  readonly #saved = new Map<string, Promise<string | null | undefined>>();

  constructor(send: Send) {
    this.#send = send;
  }

  saveBefore(sql: string, parameters: readonly unknown[] = []): void {
    for (const name of settingsIn(sql, parameters)) {
      if (this.#saved.has(name)) continue;
      const read = this.#send('select current_setting($1, true) as value', [name]);
      // If this fails, so does the handler's statement.
      this.#saved.set(
        name,
        read.then(([row]) => (row as { value: string | null } | undefined)?.value).catch(() => undefined),
      );
    }
  }

  async restore(): Promise<void> {
    for (const [name, saved] of [...this.#saved].toReversed()) {
      const value = await saved;
      // A custom setting that had no value goes back to empty. A word that names no setting is left alone.
      const sql = 'select set_config($1, $2, true) where current_setting($1, true) <> $2';
      if (value !== undefined) await this.#send(sql, [name, value ?? '']);
    }
  }
}

/** The handlers that are running inside the code that has a loan. */
export class NestedHandlers {
  readonly #running = new Set<CallerSettings>();

  /** The handler starts with its caller's settings, and leaves them as they were. */
  async run<Result>(
    query: ConstructorParameters<typeof CallerSettings>[0],
    handler: () => Result | PromiseLike<Result>,
  ): Promise<Result> {
    const settings = new CallerSettings(query);
    this.#running.add(settings);
    try {
      const result = await handler();
      await settings.restore();
      return result;
    } finally {
      this.#running.delete(settings);
    }
  }

  saveBefore(sql: string, parameters?: readonly unknown[]): void {
    for (const settings of this.#running) settings.saveBefore(sql, parameters);
  }
}
