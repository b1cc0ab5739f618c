/**
 * `{ ...first, ...second, ...third }`, for what is made for each saga. V8 gives each result of a
 * leading spread a hidden class of its own once a field is added, which takes twenty times as long.
 */
export function merged<
  First extends object | undefined,
  Second extends object | undefined,
  Third extends object = object,
>(first: First, second: Second, third?: Third): object & Fields<First> & Fields<Second> & Third {
  return Object.assign({}, first, second, third) as object & Fields<First> & Fields<Second> & Third;
}

type Fields<Source> = undefined extends Source ? Partial<NonNullable<Source>> : Source;
