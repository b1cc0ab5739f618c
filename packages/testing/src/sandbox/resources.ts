import { randomBytes } from 'node:crypto';
import { type Cluster, provision, QuadrilleError } from '@quadrille/core';
import { kafkaAdmin } from '@quadrille/core/internal/cluster';
import { declarationOf, definitionOf } from '@quadrille/core/internal/flows';
import type { Logger } from 'pino';
import type { Stack } from '../stack/stack.ts';

export type Named = { readonly name: string };

/** The shortest that a broker allows unless it is told otherwise. */
export const SESSION_TIMEOUT = '6s';

/** What one sandbox has made on the servers. Every name holds its random id, so nothing else is ever removed. */
export class Resources {
  readonly prefix: string;
  readonly cluster: Required<Cluster>;
  readonly #id = `sandbox_${randomBytes(5).toString('hex')}`;
  readonly #stack: Stack;
  readonly #partitions: number;
  readonly #databases: string[] = [];
  /** By participant name, so that two versions of a participant share a database. */
  readonly #urls = new Map<string, string>();

  constructor(stack: Stack, partitions: number) {
    this.#stack = stack;
    this.#partitions = partitions;
    this.prefix = `${this.#id.replace('_', '-')}.`;
    this.cluster = {
      kafka: { ...stack.kafka, sessionTimeout: SESSION_TIMEOUT },
      registry: stack.registry,
      topicFor: (name) => this.prefix + name,
    };
  }

  createDatabase(): Promise<string> {
    const name = `${this.#id}_${this.#databases.length}`;
    this.#databases.push(name);
    return this.#stack.ensureDatabase(name);
  }

  databaseUrl({ name }: Named): string {
    const url = this.#urls.get(name);
    if (url) return url;
    throw new QuadrilleError(
      'NOT_PROVISIONED',
      `This sandbox has no participant "${name}". List it when opening the sandbox, or call add().`,
    );
  }

  async provision(participants: readonly Named[]): Promise<void> {
    for (const { name } of participants) {
      if (!this.#urls.has(name)) this.#urls.set(name, await this.createDatabase());
    }
    const databaseFor = (name: string): string | undefined => this.#urls.get(name);
    await provision({ ...this.cluster, participants, databaseFor, partitions: this.#partitions });
  }

  /** Creates the topics of outside events, as their owners would. */
  async createOutsideTopics(participants: readonly Named[], log: Logger): Promise<void> {
    const names = new Set(participants.flatMap((each) => declarationOf(definitionOf(each)).outside ?? []));
    if (names.size === 0) return;
    const admin = kafkaAdmin(this.cluster.kafka, log);
    const topics = [...names].map((name) => ({ topic: this.prefix + name, partitions: this.#partitions }));
    await admin.createTopics(topics).finally(() => admin.close());
  }

  /** Subjects stay: a registry gives equal schemas one id, which another sandbox may be using. */
  async remove(log: Logger): Promise<void> {
    const dropping = this.#databases.map((name) => this.#stack.dropDatabase(name));
    await allDone([this.#deleteTopics(log), ...dropping]);
  }

  // Kafka forgets a group's offsets with their topics, and then the empty group.
  async #deleteTopics(log: Logger): Promise<void> {
    const admin = kafkaAdmin(this.cluster.kafka, log);
    try {
      await admin.deleteTopics((await admin.listTopics()).filter((topic) => topic.startsWith(this.prefix)));
    } finally {
      await admin.close();
    }
  }
}

/** Like `Promise.all`, but a failure is thrown only once the others have finished. */
export async function allDone(work: readonly Promise<unknown>[]): Promise<void> {
  await Promise.allSettled(work);
  await Promise.all(work);
}
