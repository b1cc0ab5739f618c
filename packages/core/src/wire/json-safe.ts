export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** Decoded data for a page or a terminal: times in RFC 3339, bytes in base64, and as text the numbers that JSON lacks. */
export function jsonSafe(data: unknown): Json {
  if (typeof data === 'bigint' || (typeof data === 'number' && !Number.isFinite(data))) return String(data);
  if (typeof data !== 'object' || data === null) return data as Json;
  if (data instanceof Date) return data.toISOString();
  if (Buffer.isBuffer(data)) return data.toString('base64');
  if (Array.isArray(data)) return data.map(jsonSafe);
  return Object.fromEntries(Object.entries(data).map(([key, item]) => [key, jsonSafe(item)]));
}
