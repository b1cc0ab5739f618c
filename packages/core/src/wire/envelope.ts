import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import { QuadrilleError } from '../errors.ts';
import type { IncomingRecord } from '../transport/transport.ts';
import { UnreadableRecord } from './codec.ts';

export const MAX_KEY_BYTES = 256;
const MAX_HEADER_CHARACTERS = 1000;
const MAX_ID_BYTES = 256;
const MAX_FLOW_VERSION = 2 ** 31 - 1;
const YEAR_10000 = 253_402_300_800_000;

/** What a saga's events pass along to one another. Times are milliseconds since the epoch. */
export interface SagaContext {
  readonly flow?: string;
  readonly flowVersion?: number;
  readonly sagaStart?: number;
  readonly reason?: string;
  readonly traceparent?: string;
  readonly tracestate?: string;
}

/** An event's headers: CloudEvents in binary mode, with the saga's extensions. */
export interface Envelope extends SagaContext {
  readonly id: string;
  readonly type: string;
  readonly source?: string;
  readonly time: number;
  readonly causationId?: string;
  /** Of a plan's command and its answers: which of the saga's asks it is. */
  readonly ask?: string;
  /** Of a saga's start: how long it may take. It keeps that, whatever its origin declares later. */
  readonly deadlineMs?: number;
}

/** A group's events mostly have the same times as the one before, and writing one out is slow. */
function isoWriter(): (milliseconds: number) => string {
  let last: { milliseconds: number; text: string } | undefined;
  return (milliseconds) => {
    if (last?.milliseconds !== milliseconds)
      last = { milliseconds, text: new Date(milliseconds).toISOString() };
    return last.text;
  };
}

const [timeText, startText] = [isoWriter(), isoWriter()];

export function toHeaders(envelope: Envelope): Record<string, string> {
  const headers: Record<string, string> = {
    ce_specversion: '1.0',
    ce_id: envelope.id,
    ce_type: envelope.type,
    ce_time: timeText(envelope.time),
  };
  if (envelope.source) headers.ce_source = envelope.source;
  if (envelope.flow) headers.ce_flow = envelope.flow;
  if (envelope.flowVersion) headers.ce_flowversion = String(envelope.flowVersion);
  if (envelope.sagaStart) headers.ce_sagastart = startText(envelope.sagaStart);
  if (envelope.deadlineMs) headers.ce_deadlinems = String(envelope.deadlineMs);
  if (envelope.causationId) headers.ce_causationid = envelope.causationId;
  if (envelope.ask) headers.ce_ask = envelope.ask;
  if (envelope.reason) headers.ce_reason = storable(envelope.reason);
  if (envelope.traceparent) headers.traceparent = envelope.traceparent;
  if (envelope.traceparent && envelope.tracestate) headers.tracestate = envelope.tracestate;
  return headers;
}

/** Never throws: a header that is missing or malformed is left out. The topic decides `type`. */
export function envelopeOf(record: IncomingRecord, type: string): Envelope {
  const { headers } = record;
  const flowVersion = Number(text(headers.ce_flowversion));
  const ask = text(headers.ce_ask);
  const isVersion = Number.isInteger(flowVersion) && flowVersion >= 1 && flowVersion <= MAX_FLOW_VERSION;
  return {
    id:
      exact(headers.ce_id, MAX_ID_BYTES) ??
      `${record.topic}:${record.partition}:${record.offset}:${record.timestamp}`,
    type,
    source: text(headers.ce_source),
    time: time(headers.ce_time) ?? plausible(record.timestamp) ?? 0,
    flow: text(headers.ce_flow),
    flowVersion: isVersion ? flowVersion : undefined,
    sagaStart: time(headers.ce_sagastart),
    deadlineMs: span(headers.ce_deadlinems),
    causationId: text(headers.ce_causationid),
    ask: isAskId(ask) ? ask : undefined,
    reason: text(headers.ce_reason),
    traceparent: text(headers.traceparent),
    tracestate: text(headers.tracestate),
  };
}

/** Another system's `ce_id` is unique only within its `ce_source`, so the id of an outside event holds both. */
export function withSource(envelope: Envelope, { headers }: IncomingRecord): Envelope {
  const id = exact(headers.ce_id, MAX_ID_BYTES);
  if (id === undefined || !headers.ce_source?.length) return envelope;
  return {
    ...envelope,
    id: `${id}@${createHash('sha256').update(headers.ce_source).digest('hex').slice(0, 16)}`,
  };
}

/** The saga id in a record's key, or why there is none. */
export function sagaIdOf({ key }: IncomingRecord): string | UnreadableRecord {
  if (!key?.length)
    return new UnreadableRecord('no-key', 'The record has no key. Send the saga id as its key.');
  return (
    exact(key, MAX_KEY_BYTES) ??
    new UnreadableRecord(
      'bad-key',
      `The key is not a saga id: up to ${MAX_KEY_BYTES} bytes of UTF-8, with no NUL.`,
    )
  );
}

/** A record with no key still needs one to be parked under. */
export function keyForUnkeyed(envelope: Envelope | null | undefined): string {
  return `?${envelope?.id}`;
}

export function isSagaId(value: unknown): value is string {
  return typeof value === 'string' && exact(Buffer.from(value), MAX_KEY_BYTES) === value;
}

export function isAskId(ask: string | undefined): ask is string {
  return ask !== undefined && /^[\w/-]{1,100}$/.test(ask);
}

export function requireSagaId(sagaId: string): void {
  if (isSagaId(sagaId)) return;
  throw new QuadrilleError(
    'INVALID_SAGA_ID',
    `A saga id must be a string of 1 to ${MAX_KEY_BYTES} bytes of UTF-8, with no NUL. A UUID fits.`,
  );
}

/** Text from anywhere, cut and cleaned so that Postgres and a header can hold it. */
export function storable(value: string, maxCharacters: number = MAX_HEADER_CHARACTERS): string {
  // The trip through bytes mends a surrogate pair that the cut has split.
  return Buffer.from(value.slice(0, maxCharacters)).toString().replaceAll('\0', '\uFFFD');
}

/** Identifiers are never cut or cleaned, since that could make two of them one. */
function exact(bytes: Buffer | undefined, maxBytes: number): string | undefined {
  if (!bytes?.length || bytes.length > maxBytes || bytes.includes(0) || !isUtf8(bytes)) return undefined;
  return bytes.toString();
}

function text(bytes: Buffer | undefined): string | undefined {
  if (!bytes?.length) return undefined;
  const value = bytes.toString();
  return value.length > MAX_HEADER_CHARACTERS || value.includes('\0') ? storable(value) : value;
}

function time(bytes: Buffer | undefined): number | undefined {
  return bytes && plausible(Date.parse(bytes.toString()));
}

function span(bytes: Buffer | undefined): number | undefined {
  return bytes && plausible(Number(bytes.toString()));
}

function plausible(milliseconds: number): number | undefined {
  return milliseconds > 0 && milliseconds < YEAR_10000 ? milliseconds : undefined;
}

/** A record's headers and key, for a tool. `sagaId` is null when the key cannot be one. */
export function readEnvelope(
  record: IncomingRecord,
  type: string,
): Envelope & { readonly sagaId: string | null } {
  const key = sagaIdOf(record);
  return Object.assign(envelopeOf(record, type), { sagaId: typeof key === 'string' ? key : null });
}
