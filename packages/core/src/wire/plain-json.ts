/** Names the first part of a value that would come back from JSON as something else. An undefined property may be dropped. */
export function notJsonIn(value: unknown, path: string, above: readonly unknown[] = []): string | undefined {
  if (value === undefined || value === null || ['string', 'boolean'].includes(typeof value)) return undefined;
  if (typeof value === 'number') return Number.isFinite(value) ? undefined : `${path} is ${value}`;
  if (typeof value !== 'object') return `${path} is a ${typeof value}`;
  if (above.includes(value)) return `${path} contains itself`;

  const isList = Array.isArray(value);
  const prototype: unknown = Object.getPrototypeOf(value);
  // Not compared with `Object.prototype`, since a test runner may have a realm of its own.
  if (!isList && prototype !== null && Object.getPrototypeOf(prototype) !== null)
    return `${path} is a ${value.constructor.name}`;
  const within = [...above, value];
  for (const [key, part] of isList ? value.entries() : Object.entries(value)) {
    if (isList && part === undefined) return `${path}[${key}] is undefined`;
    const stray = notJsonIn(part, isList ? `${path}[${key}]` : `${path}.${key}`, within);
    if (stray) return stray;
  }
  return undefined;
}
