import type pg from 'pg';

export type Watcher = (sql: string, parameters: readonly unknown[]) => void;

export async function rowsFrom(
  client: pg.ClientBase,
  sql: string,
  parameters: unknown[],
): Promise<unknown[]> {
  const answer = await client.query(sql, parameters);
  // Several statements give a list of results.
  return [answer].flat().at(-1)?.rows ?? [];
}

/** The same client, which shows each statement to `before` first. */
export function watched<Client extends pg.ClientBase>(client: Client, before: Watcher): Client {
  const query = (statement: string | pg.QueryConfig, ...rest: unknown[]): unknown => {
    const { text = '', values = [] } = typeof statement === 'string' ? { text: statement } : statement;
    try {
      before(text, Array.isArray(rest[0]) ? rest[0] : values);
    } catch (error) {
      const isPromised = !rest.some((each) => typeof each === 'function') && !('submit' in Object(statement));
      if (isPromised) return Promise.reject(error);
      throw error;
    }
    return Reflect.apply(client.query.bind(client), undefined, [statement, ...rest]);
  };
  return new Proxy(client, { get: (target, key) => (key === 'query' ? query : Reflect.get(target, key)) });
}
