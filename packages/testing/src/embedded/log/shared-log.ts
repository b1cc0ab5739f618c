import { randomUUID } from 'node:crypto';
import { connect, type Socket } from 'node:net';
import { Unavailable } from '@quadrille/core';
import { type Member, MemoryLog, type Partition } from '../../memory/log.ts';
import { LOOPBACK } from '../../stack/servers.ts';
import { type Change, lineOf, onChanges, type TopicSpec } from './changes.ts';

const GONE = 'The embedded log has gone with the process that ran it.';

/** A copy of the log that other processes share. A change takes effect when it comes back from the sequencer. */
export class SharedLog extends MemoryLog {
  readonly topics: Map<string, TopicSpec> = new Map();
  readonly #port: number;
  readonly #members = new Map<string, Member>();
  readonly #ownIds = new Map<Member, string>();
  readonly #awaitingEcho: ((isBack: boolean) => void)[] = [];
  #socket: Socket | undefined;
  #isGone = false;

  constructor(port: number) {
    super();
    this.#port = port;
  }

  /** Why a member of these topics gets no records. */
  problemWith(topics: readonly string[]): string | undefined {
    if (this.#isGone) return GONE;
    const missing = topics.find((topic) => !this.topics.has(topic));
    return missing && `There is no topic "${missing}". Run "quadrille provision".`;
  }

  /** Returns once this copy has these changes, and all that anyone made before. */
  async change(...changes: readonly Change[]): Promise<void> {
    if (this.#isGone) throw new Unavailable(GONE);
    for (const change of [...changes, { type: 'echo' } as const]) this.#send(change);
    if (!(await new Promise((resolve) => this.#awaitingEcho.push(resolve)))) throw new Unavailable(GONE);
  }

  async close(): Promise<void> {
    if (this.#socket) await this.change().catch(() => {});
    this.#isGone = true;
    this.#socket?.destroy();
  }

  override commit({ topic, partition }: Partition, group: string, offset: number): void {
    this.#send({ type: 'commit', topic, partition, group, offset });
  }

  override join(member: Member): void {
    const id = randomUUID();
    this.#ownIds.set(member, id);
    this.#members.set(id, member);
    this.#send({ type: 'join', id, member: { group: member.group, topics: member.topics } });
  }

  override leave(member: Member): void {
    this.#send({ type: 'leave', id: this.#ownIds.get(member) ?? '' });
  }

  hasMembers(group: string): boolean {
    return [...this.#members.values()].some((member) => member.group === group);
  }

  #send(change: Change): void {
    if (!this.#isGone) (this.#socket ??= this.#connect()).write(lineOf(change));
  }

  #connect(): Socket {
    const socket = connect({ host: LOOPBACK, port: this.#port, noDelay: true });
    onChanges(socket, (change) => this.#apply(change));
    return socket
      .on('error', () => {})
      .on('close', () => {
        this.#isGone = true;
        for (const settle of this.#awaitingEcho.splice(0)) settle(false);
      });
  }

  #apply(change: Change): void {
    switch (change.type) {
      case 'create':
        if (!this.topics.has(change.spec.topic)) this.topics.set(change.spec.topic, change.spec);
        return this.createTopic(change.spec.topic, change.spec.partitions);
      case 'delete':
        this.topics.delete(change.topic);
        return this.deleteTopic(change.topic);
      case 'append':
        if (this.topics.has(change.topic)) this.append(change.topic, change.records, change.at);
        return;
      case 'commit':
        if (this.topics.has(change.topic))
          this.partitionsOf(change.topic)[change.partition]?.committed.set(change.group, change.offset);
        return;
      case 'forget':
        for (const topic of this.topics.keys())
          for (const { committed } of this.partitionsOf(topic)) committed.delete(change.group);
        return;
      case 'join': {
        const member = this.#members.get(change.id) ?? change.member;
        this.#members.set(change.id, member);
        return super.join(member);
      }
      case 'leave': {
        const member = this.#members.get(change.id);
        this.#members.delete(change.id);
        return member && super.leave(member);
      }
      case 'echo':
        return this.#awaitingEcho.shift()?.(true);
    }
  }
}
