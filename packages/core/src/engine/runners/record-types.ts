import type { Definition } from '../../declare/definition.ts';
import type { EventType } from '../../declare/event.ts';
import { isJson, type OutsideEvent, outsideEventsOf } from '../../declare/outside-event.ts';
import type { IncomingRecord } from '../../transport/transport.ts';
import { shapeOf } from '../../wire/avro.ts';
import { shortName } from '../../wire/avro/shape.ts';
import { type SchemaRegistry, UnreadableRecord } from '../../wire/codec.ts';
import { framed } from '../../wire/framing.ts';
import { mayBeRenamed, recordTypeOf, takersOf } from '../../wire/record-type.ts';

/** Tells apart the Avro records that one participant declares. */
export class RecordTypes {
  readonly #registry: SchemaRegistry;
  readonly #ordinary: ReadonlyMap<string, EventType>;
  /** By topic. */
  readonly #outside = new Map<string, EventType[]>();
  readonly #namesakes = new Map<EventType, Set<string>>();

  constructor({ handlers, events }: Definition, registry: SchemaRegistry) {
    this.#registry = registry;
    this.#ordinary = events;
    for (const { name, outside } of [...handlers.values()].flatMap(outsideEventsOf)) {
      if (!isJson(outside.data)) this.#outside.set(name, [...(this.#outside.get(name) ?? []), outside.data]);
    }
  }

  /**
   * Which of a handler's events on one topic are for this record. `unknown` names its type, if no other
   * handler takes that either. Throws `UnreadableRecord` or `Unavailable`.
   */
  async sort(
    events: readonly OutsideEvent[],
    record: IncomingRecord,
  ): Promise<{ takers: readonly OutsideEvent[]; unknown?: string }> {
    const topic = events.find(({ outside }) => !isJson(outside.data))?.name;
    const type = topic === undefined ? undefined : await recordTypeOf(this.#registry, framed(record));
    if (topic === undefined || !type) return { takers: events };
    const declared = [...(this.#outside.get(topic) ?? []), this.#ordinary.get(topic) ?? []].flat();
    const formats = new Set<unknown>(takersOf(type, declared));
    if (formats.size > 0) return { takers: events.filter(({ outside }) => formats.has(outside.data)) };

    const [only, other] = new Set(declared.map((event) => shapeOf(event).name));
    const { name } = type.shape;
    // A record that is skipped cannot be had again, and a dead letter can.
    if (other || !declared.some((event) => mayBeRenamed(type, event))) return { takers: [], unknown: name };
    throw new UnreadableRecord(
      'other-type',
      `The record is ${name}, not ${only}, but has its fields. If it was renamed, add "${name}" to the "aliases" of your schema, and redrive. If it is another type, declare an outside event for it, whose "keyBy" may return undefined.`,
    );
  }

  /** An ordinary event takes its record from any namespace, unless the participant knows that one as another type. */
  async refuseNamesake(event: EventType, record: IncomingRecord): Promise<void> {
    const namesakes = this.#namesakesOf(event);
    const name = namesakes.size > 0 && (await recordTypeOf(this.#registry, framed(record)))?.shape.name;
    if (!name || !namesakes.has(name)) return;
    throw new UnreadableRecord(
      'other-type',
      `The record cannot be read as "${event.name}": it is ${name}, which this service has beside ${shapeOf(event).name}.`,
    );
  }

  #namesakesOf(event: EventType): Set<string> {
    const known = this.#namesakes.get(event);
    if (known) return known;
    const own = shapeOf(event);
    const names = [...this.#ordinary.values(), ...this.#outside.values()]
      .flat()
      .map((other) => shapeOf(other).name)
      .filter(
        (name) => name !== own.name && !own.aliases.includes(name) && shortName(name) === shortName(own.name),
      );
    this.#namesakes.set(event, new Set(names));
    return new Set(names);
  }
}
