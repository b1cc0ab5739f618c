import { DEFAULT_POOL_SIZE } from '../database/postgres.ts';
import type { Definition } from '../declare/definition.ts';
import { milliseconds } from '../declare/duration.ts';
import { QuadrilleError } from '../errors.ts';
import { modelOf } from '../kinds/kinds.ts';
import { COMMANDS_TOPIC, DECLARATIONS_TOPIC, JOURNAL_TOPIC } from '../wire/journal.ts';
import type { RuntimeOptions } from './options.ts';

/** Timers cannot wait longer than about 24 days, and no transaction should. */
const LONGEST_HANDLER_TIMEOUT_MS = 86_400_000;

export interface Settings {
  readonly consumerGroup: string;
  readonly topicFor: (name: string) => string;
  readonly groupCommit: boolean;
  readonly maxTransactions: number;
  readonly handlerTimeoutMs: number;
  readonly pruneAfterMs: number | undefined;
}

export function defaultSettings({ name }: Definition): Settings {
  return {
    consumerGroup: name,
    topicFor: (event) => event,
    groupCommit: false,
    maxTransactions: transactionsFor(DEFAULT_POOL_SIZE),
    handlerTimeoutMs: 30_000,
    pruneAfterMs: undefined,
  };
}

/** For handlers, and as many for the application, so that neither can take the whole pool. */
function transactionsFor(poolSize: number): number {
  return Math.max(1, Math.floor((poolSize * 3) / 4));
}

/** Fills in the defaults, and refuses what could only go wrong later. */
export function settingsOf(
  definition: Definition,
  options: RuntimeOptions & { readonly database: unknown },
): Settings {
  const defaults = defaultSettings(definition);
  const { topicFor = defaults.topicFor, database, pruneAfter, handlerTimeout } = options;
  const poolSize =
    typeof database === 'object' && database && 'poolSize' in database ? database.poolSize : undefined;
  const handlerTimeoutMs = milliseconds(
    handlerTimeout ?? `${defaults.handlerTimeoutMs}ms`,
    '"handlerTimeout"',
  );
  const pruneAfterMs = pruneAfter && milliseconds(pruneAfter, '"pruneAfter"');
  for (const wait of options.retry ?? []) milliseconds(wait, 'A wait in "retry"');

  const names = [...definition.events.keys(), DECLARATIONS_TOPIC, JOURNAL_TOPIC, COMMANDS_TOPIC];
  const topics = names.map(topicFor);
  const clash = topics.find((topic, index) => topics.indexOf(topic) !== index);
  const deadlines = [...definition.handlers.values()].map(
    ({ declaration }) => modelOf(declaration).deadlineMs ?? 0,
  );
  const problems = [
    !database && '"database" is missing. Give a Postgres URL.',
    !options.kafka?.brokers?.length && '"kafka.brokers" is empty. Give at least one host:port.',
    !URL.canParse(options.registry?.url) &&
      '"registry.url" is not a URL. Give the schema registry\'s address.',
    clash && `"topicFor" maps two events to the topic "${clash}". Give each its own.`,
    (handlerTimeoutMs < 1 || handlerTimeoutMs > LONGEST_HANDLER_TIMEOUT_MS) &&
      '"handlerTimeout" must be from 1ms to 1d.',
    pruneAfterMs !== undefined &&
      pruneAfterMs <= Math.max(0, ...deadlines) &&
      '"pruneAfter" would forget sagas that may still be running. Make it longer than the deadline.',
  ].filter((problem) => typeof problem === 'string');
  if (problems.length > 0) {
    throw new QuadrilleError(
      'INVALID_CONFIGURATION',
      `Cannot start "${definition.name}": ${problems.join(' ')}`,
    );
  }
  return {
    consumerGroup: options.consumerGroup ?? defaults.consumerGroup,
    topicFor,
    groupCommit: options.groupCommit ?? defaults.groupCommit,
    maxTransactions: transactionsFor(Number(poolSize ?? DEFAULT_POOL_SIZE)),
    handlerTimeoutMs,
    pruneAfterMs,
  };
}
