import { ProtocolError, UnsupportedApiError } from '@platformatic/kafka';
import { QuadrilleError, Unavailable } from '@quadrille/core';
import { messageOf } from '@quadrille/core/internal/text';
import { kafkaParts as parts } from '@quadrille/core/internal/cluster';
import type { Clients } from './clients.ts';

const SETTLING_ATTEMPTS = 8;

/** Answers that a healthy cluster gives for a moment, while a leader or coordinator takes over. */
const SETTLING = new Set([
  'UNKNOWN_TOPIC_OR_PARTITION',
  'LEADER_NOT_AVAILABLE',
  'NOT_LEADER_OR_FOLLOWER',
  'FENCED_LEADER_EPOCH',
  'UNKNOWN_LEADER_EPOCH',
  'OFFSET_NOT_AVAILABLE',
  'COORDINATOR_LOAD_IN_PROGRESS',
  'COORDINATOR_NOT_AVAILABLE',
  'NOT_COORDINATOR',
]);

/** An error and all that it wraps, outermost first. */
export function causesOf(error: unknown): unknown[] {
  if (!(error instanceof Error)) return [];
  const inner: unknown[] = error instanceof AggregateError ? error.errors : [error.cause];
  return [error, ...inner.flatMap(causesOf)];
}

/** The names of the error codes that brokers answered with. */
export function answersIn(error: unknown): string[] {
  return causesOf(error).flatMap((cause) => (cause instanceof ProtocolError ? [String(cause.apiId)] : []));
}

function isSettling(error: unknown): boolean {
  return answersIn(error).some((answer) => SETTLING.has(answer));
}

/** The library has no code for this. */
export function unknownTopicIn(error: unknown): string | undefined {
  return /^Unknown topic (.+)\.$/.exec(messageOf(error))?.[1];
}

/** The error that the transport's callers expect for one of the library's. */
export function translated(error: unknown, { addresses }: Clients): Error {
  if (error instanceof QuadrilleError || error instanceof Unavailable) return error;
  const reasons = [...new Set(causesOf(error).map(messageOf))].join(' ');
  if (error instanceof UnsupportedApiError) {
    const remedy = '@quadrille/platformatic needs Kafka 3.1 or later';
    return new QuadrilleError('INVALID_CONFIGURATION', `Kafka at ${addresses}: ${reasons} ${remedy}.`);
  }
  const isDenied = answersIn(error).some((answer) => answer.endsWith('_AUTHORIZATION_FAILED'));
  const hint = isDenied ? ' Probably an ACL is missing: `quadrille provision --print` lists them.' : '';
  return new Unavailable(`Kafka at ${addresses} is unavailable: ${reasons}${hint}`, { cause: error });
}

/** Tries again for a few seconds while the cluster settles. An outage is thrown at once. */
export async function onceSettled<Result>(clients: Clients, attempt: () => Promise<Result>): Promise<Result> {
  for (let failures = 0; ; failures++) {
    try {
      return await attempt();
    } catch (error) {
      if (failures === SETTLING_ATTEMPTS || !isSettling(error)) throw translated(error, clients);
      await parts.pause(parts.retryDelayMs(failures));
    }
  }
}
