import pg from 'pg';

export type Value = Buffer | string | null;

const { prepareValue } = (pg as unknown as { utils: { prepareValue: (value: unknown) => Value } }).utils;
/** The two escapes that JSON and Postgres's arrays have in common are `\"` and `\\`. */
const OTHER_ESCAPE = /\\[^"\\]/;

/** What Postgres is sent for a parameter. Throws for one that cannot be sent. */
export function valueOf(parameter: unknown): Value {
  // `pg` builds an array's text piece by piece, which took a tenth of the time of a large group.
  const json = Array.isArray(parameter) && parameter.every(isScalar) ? JSON.stringify(parameter) : undefined;
  return json && !OTHER_ESCAPE.test(json) ? `{${json.slice(1, -1)}}` : prepareValue(parameter);
}

/** For a statement that is sent later, by when the caller may have changed its parameters. */
export function copyOf(parameters: readonly unknown[]): unknown[] {
  try {
    return parameters.map((each) => (Buffer.isBuffer(each) ? Buffer.from(each) : valueOf(each)));
  } catch {
    // The statement will fail with the same error.
    return [...parameters];
  }
}

function isScalar(value: unknown): boolean {
  return typeof value === 'string' || typeof value === 'boolean' || value === null || Number.isFinite(value);
}
