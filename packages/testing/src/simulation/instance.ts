import type { Transport } from '@quadrille/core/internal/cluster';
import type { DrivenInstance, Turn } from '@quadrille/core/internal/driver';
import { ownTopics } from '@quadrille/core/internal/wire';
import type { MemoryLog } from '../memory/log.ts';
import { type Delivery, MemorySubscription, type SubscribeOptions } from '../memory/subscription.ts';
import { memoryTransport } from '../memory/transport.ts';

export interface Host {
  readonly log: MemoryLog;
  readonly boot: (instance: Instance, transport: Transport) => Promise<DrivenInstance>;
  readonly onSent: (instance: Instance, keys: readonly string[]) => void;
  /** Runs a turn of this instance, which nothing else interrupts. */
  readonly inTurn: (instance: Instance, take: () => Promise<void>) => Promise<void>;
  readonly onFrozen: (instance: Instance) => void;
}

/** One of a participant's processes, through all its crashes: the real runtime, and the network to its log. */
export class Instance {
  readonly participant: string;
  /** From 1. */
  readonly number: number;
  /** What a trace calls it. */
  readonly name: string;
  readonly #host: Host;
  #driven: DrivenInstance | undefined;
  #subscription: MemorySubscription | undefined;
  #receive: SubscribeOptions['onDeliveries'] = () => {};
  #onTheWay: Delivery[] = [];
  #turnsUntilFrozen = Infinity;

  constructor(participant: string, number: number, name: string, host: Host) {
    this.participant = participant;
    this.number = number;
    this.name = name;
    this.#host = host;
  }

  get driven(): DrivenInstance {
    if (!this.#driven) throw new Error(`${this.name} has not started.`);
    return this.#driven;
  }

  get isFrozen(): boolean {
    return this.#turnsUntilFrozen === 0;
  }

  /** It is frozen, or will be within a few turns. */
  get isFreezing(): boolean {
    return this.#turnsUntilFrozen < Infinity;
  }

  get isBusy(): boolean {
    return this.driven.isBusy || [...(this.#subscription?.lag().values() ?? [])].some((lag) => lag > 0);
  }

  get turns(): readonly Turn[] {
    return this.isFrozen ? [] : this.driven.turns;
  }

  /** The records that could reach it next. Only those of one topic, key and ask keep their order. */
  get deliverable(): Delivery[] {
    const lanes = new Map<string, Delivery>();
    for (const delivery of this.#onTheWay) {
      const { topic, key, headers } = delivery.record;
      const lane = `${topic} ${String(key)} ${String(headers.ce_ask)}`;
      if (!delivery.revoked && !lanes.has(lane)) lanes.set(lane, delivery);
    }
    return [...lanes.values()];
  }

  /** Starts from the committed offsets and the database. */
  async start(): Promise<void> {
    const { log, boot, onSent } = this.#host;
    await this.#subscription?.close();
    this.#onTheWay = [];
    this.#turnsUntilFrozen = Infinity;
    this.#driven = await boot(this, {
      ...memoryTransport(log),
      send: async (topic, records) => {
        log.append(topic, records);
        onSent(
          this,
          records.map(({ key }) => String(key)),
        );
      },
      subscribe: (options) => {
        this.#receive = options.onDeliveries;
        const onDeliveries = (deliveries: readonly Delivery[]): void =>
          void this.#onTheWay.push(...deliveries);
        return (this.#subscription = new MemorySubscription(log, {
          ...options,
          onDeliveries,
          maxUnsettled: Infinity,
        }));
      },
    });
  }

  /** In one fetch, so that they can share a transaction. */
  async deliver(deliveries: readonly Delivery[]): Promise<void> {
    this.#onTheWay = this.#onTheWay.filter((each) => !deliveries.includes(each));
    this.#receive(deliveries);
    await this.driven.untilStill();
  }

  async take(turn: Turn): Promise<void> {
    await this.#host.inTurn(this, () => this.driven.take(turn));
    if (this.isFreezing) this.freezeAfter(this.#turnsUntilFrozen - 1);
  }

  /** Does all that no move decides, such as to claim what is due. False if there was nothing. */
  async doRoutine(): Promise<boolean> {
    for (let did = false; ; did = true) {
      if (this.isFrozen) return did;
      const commands = this.deliverable.filter(({ record }) => record.topic === ownTopics.commands.name);
      if (commands.length > 0) await this.deliver(commands);
      await this.driven.fireTimers();
      const turn = this.turns.find(({ purpose }) => purpose.kind === 'routine');
      if (turn) await this.take(turn);
      else if (commands.length === 0) return did;
    }
  }

  /** Its partitions then pass to the other instances, and so do its claims as they run out. */
  freezeAfter(turns: number): void {
    this.#turnsUntilFrozen = turns;
    if (turns > 0) return;
    this.#subscription?.lapse();
    this.#host.onFrozen(this);
  }

  thaw(): void {
    if (this.isFrozen) this.#subscription?.rejoin();
    this.#turnsUntilFrozen = Infinity;
  }
}
