import client, { type Counter, type Gauge, type Histogram, type Registry } from 'prom-client';
import type { Note } from '../wire/journal.ts';
import type { Activity } from './activity.ts';
import type { TaskCount } from '../store/due.ts';
import type { LastLoss } from '../store/positions.ts';

/** What a running participant can say about itself when it is scraped. */
export interface Readings {
  readonly participant: string;
  readonly handlers: readonly string[];
  ready(): boolean;
  outboxAgeMs(): number;
  lag(): ReadonlyMap<string, number>;
  unknownRecords(): ReadonlyMap<string, number>;
  tasks(): Promise<readonly TaskCount[]>;
  losses(): Promise<readonly LastLoss[]>;
}

const SECONDS = [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 15, 60, 300, 3600];
/** A saga may wait for a person, and past its pivot it has no deadline. */
const HOURS_TO_WEEKS = [6, 24, 72, 168].map((hours) => hours * 3600);
const SAGA_OUTCOMES: Record<string, string> = { begin: 'begun', complete: 'completed', cancel: 'cancelled' };
const TASK_STATES = ['pending', 'retrying', 'stuck', 'queued', 'dead'];
const registered = new WeakMap<Registry, Metrics>();

/** Every label is a declared name or a word from a fixed list, so the series are bounded. */
export class Metrics {
  readonly #sources = new Set<Readings>();
  readonly #handled: Counter;
  readonly #sagas: Counter;
  readonly #retries: Counter;
  readonly #deadLetters: Counter;
  readonly #stepSeconds: Histogram;
  readonly #sagaSeconds: Histogram;

  /** Participants in one process share a registry's metrics, each under its own label. */
  static of(registry: Registry): Metrics {
    const metrics = registered.get(registry) ?? new Metrics(registry);
    registered.set(registry, metrics);
    return metrics;
  }

  private constructor(registry: Registry) {
    const named = (
      name: string,
      help: string,
      ...labels: string[]
    ): client.CounterConfiguration<string> & { collect?: never } => ({
      name: `quadrille_${name}`,
      help,
      labelNames: ['participant', ...labels],
      registers: [registry],
    });
    this.#handled = new client.Counter(
      named(
        'handled_total',
        'Jobs done, by what they were for and what came of them.',
        'handler',
        'work',
        'action',
      ),
    );
    this.#sagas = new client.Counter(
      named('sagas_total', 'Sagas begun, completed and cancelled.', 'flow', 'outcome'),
    );
    this.#retries = new client.Counter(
      named('retries_total', 'Failures that will be tried again.', 'handler', 'cause'),
    );
    this.#deadLetters = new client.Counter(
      named('dead_letters_total', 'Dead letters made.', 'handler', 'cause'),
    );
    this.#stepSeconds = new client.Histogram({
      ...named(
        'step_duration_seconds',
        'From an event being emitted to its handler committing.',
        'handler',
        'work',
      ),
      buckets: SECONDS,
    });
    this.#sagaSeconds = new client.Histogram({
      ...named('saga_duration_seconds', 'From begin to ending.', 'flow', 'outcome'),
      buckets: [...SECONDS, ...HOURS_TO_WEEKS],
    });

    const sources = this.#sources;
    registry.registerMetric(
      new client.Counter({
        ...named(
          'unknown_records_total',
          'Outside records skipped, since no handler takes their type.',
          'event',
        ),
        registers: [],
        collect() {
          this.reset();
          for (const source of sources)
            for (const [event, count] of source.unknownRecords())
              this.labels(source.participant, event).inc(count);
        },
      }),
    );
    const gauge = (
      config: ReturnType<typeof named>,
      read: (source: Readings, gauge: Gauge) => unknown,
    ): Gauge =>
      new client.Gauge({
        ...config,
        async collect() {
          this.reset();
          for (const source of sources) await read(source, this);
        },
      });
    gauge(named('ready', '1 while work is flowing.'), (s, g) =>
      g.labels(s.participant).set(Number(s.ready())),
    );
    gauge(named('outbox_age_seconds', 'How long the oldest unpublished event has waited.'), (s, g) =>
      g.labels(s.participant).set(s.outboxAgeMs() / 1000),
    );
    gauge(
      named('consumer_lag', "Records not yet handled, on this instance's partitions.", 'topic'),
      (s, g) => {
        for (const [topic, lag] of s.lag()) g.labels(s.participant, topic).set(lag);
      },
    );
    gauge(
      named(
        'tasks',
        "Work waiting in the participant's database. Every instance reports the same.",
        'handler',
        'state',
      ),
      async (s, g) => {
        // While the database is down the series are absent, which is truer than zero.
        const counts = await s.tasks().catch(() => undefined);
        if (counts)
          for (const name of s.handlers)
            for (const state of TASK_STATES) g.labels(s.participant, name, state).set(0);
        for (const { handler, state, count } of counts ?? [])
          g.labels(s.participant, handler, state).set(count);
      },
    );
    // Not a counter: a loss is found as a process starts, so no scrape would see the counter rise.
    gauge(
      named(
        'last_loss_timestamp_seconds',
        "When Kafka was last found to have lost unread records or the group's offsets, or 0. Every instance reports the same.",
        'topic',
        'lost',
      ),
      async (s, g) => {
        for (const { topic, records, offsets } of await s.losses().catch(() => [])) {
          g.labels(s.participant, topic, 'records').set(records);
          g.labels(s.participant, topic, 'offsets').set(offsets);
        }
      },
    );
  }

  /** Returns a function that ends the watching. */
  watch(source: Readings): () => void {
    this.#sources.add(source);
    return () => this.#sources.delete(source);
  }

  count(
    participant: string,
    { activities, notes }: { activities: readonly Activity[]; notes: readonly Note[] },
  ): void {
    const now = Date.now();
    for (const { handler, work, action, cause, eventTime, sagaStart } of activities) {
      this.#handled.inc({ participant, handler, work, action });
      if (action === 'retry')
        this.#retries.inc({ participant, handler, cause: cause?.kind ?? 'handler-error' });
      else if (eventTime && action !== 'skip' && !cause) {
        this.#stepSeconds.observe({ participant, handler, work }, Math.max(0, now - eventTime) / 1000);
      }
      const outcome = SAGA_OUTCOMES[action];
      if (outcome) this.#sagas.inc({ participant, flow: handler, outcome });
      if (outcome && sagaStart)
        this.#sagaSeconds.observe(
          { participant, flow: handler, outcome },
          Math.max(0, now - sagaStart) / 1000,
        );
    }
    for (const note of notes) {
      if (note.type === 'dead-letter')
        this.#deadLetters.inc({ participant, handler: note.handler, cause: note.cause.kind });
    }
  }
}
