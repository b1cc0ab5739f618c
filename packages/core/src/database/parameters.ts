import pg from 'pg';

export type Value = Buffer | string | null;

const { prepareValue } = (pg as unknown as { utils: { prepareValue: (value: unknown) => Value } }).utils;
/** The two escapes that JSON and Postgres's arrays have in common are `\"` and `\\`. */
const OTHER_ESCAPE = /\\[^"\\]/;

/** What Postgres is sent for a parameter. Throws for one that cannot be sent. */
export function valueOf(parameter: unknown): Value {
  return (Array.isArray(parameter) && quickTextOf(parameter)) || prepareValue(parameter);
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

/** The text that `pg` gives an array. It builds that piece by piece, which took a tenth of a large group's time. */
function quickTextOf(array: readonly unknown[]): string | undefined {
  // Unlike `every`, `includes` sees holes.
  if (array.length === 0 || array.includes(undefined)) return undefined;
  if (array.every((each) => typeof each === 'number' || typeof each === 'boolean'))
    return `{"${array.join('","')}"}`;
  const json = array.every((each) => typeof each === 'string') && JSON.stringify(array);
  return json && !OTHER_ESCAPE.test(json) ? `{${json.slice(1, -1)}}` : undefined;
}
