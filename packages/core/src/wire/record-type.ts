import avro from 'avsc';
import type { EventType } from '../declare/event.ts';
import { shapeOf, writtenShapeOf } from './avro.ts';
import { writtenField } from './avro/compatibility.ts';
import { type Shape, shortName } from './avro/shape.ts';
import type { SchemaRegistry } from './codec.ts';
import { unframe } from './framing.ts';

const BRANCH = avro.Type.forSchema('int');

/** Which of a topic's types a record is. */
export interface RecordType {
  readonly shape: Shape;
  /** Its schema is a union, so its writer means the topic to hold several types. */
  readonly isOneOfSeveral: boolean;
}

/** Undefined where reading it will say what is wrong. Throws `UnreadableRecord` or `Unavailable`. */
export async function recordTypeOf(
  registry: SchemaRegistry,
  value: Buffer | null,
): Promise<RecordType | undefined> {
  const { id, body } = unframe(value);
  const root = writtenShapeOf(await registry.textOf(id));
  if (root.kind !== 'union')
    return root.kind === 'record' ? { shape: root, isOneOfSeveral: false } : undefined;
  const shape = root.branches[BRANCH.decode(body).value as number];
  return shape && { shape, isOneOfSeveral: true };
}

/** Those that name the type in full or by an alias. Failing that, those with its name and no namespace. */
export function takersOf({ shape: { name } }: RecordType, events: readonly EventType[]): EventType[] {
  const exact = events.filter(
    (event) => shapeOf(event).name === name || shapeOf(event).aliases.includes(name),
  );
  return exact.length > 0 ? exact : events.filter((event) => shapeOf(event).name === shortName(name));
}

/** Whether the record has the fields that the event needs, so that only its name may have changed. */
export function mayBeRenamed({ shape: written, isOneOfSeveral }: RecordType, event: EventType): boolean {
  const ours = shapeOf(event);
  if (isOneOfSeveral || written.kind !== 'record' || ours.kind !== 'record') return false;
  return ours.fields.every((field) => field.default !== undefined || writtenField(field, written));
}
