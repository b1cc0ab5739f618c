import { isDeepStrictEqual } from 'node:util';
import { event } from '@quadrille/core';
import { generateTypes } from '@quadrille/core/internal/codegen';
import type { System } from '../check/system.ts';
import { UsageError } from '../terminal/errors.ts';
import { sampleOf } from './sample.ts';

/** How the new package writes an event, and a value of its data. */
export interface Written {
  readonly code: string;
  readonly sample: string;
}

export interface CopiedEvents {
  /** By file name. */
  readonly schemas: ReadonlyMap<string, unknown>;
  written(this: void, name: string): Written;
}

export function withNoData(name: string): Written {
  return { code: `event('${name}')`, sample: '{}' };
}

export function withReason(name: string): Written {
  return { code: `event('${name}', 'reason')`, sample: "{ reason: 'No.' }" };
}

/** Copies, so that the new package builds without the others, as it must in a repository of its own. */
export function copyEvents(system: System, names: readonly string[]): CopiedEvents {
  const schemas = new Map<string, unknown>();
  const written = new Map<string, Written>();
  for (const name of names) {
    const schema = schemaOf(system, name);
    if (isDeepStrictEqual(schema, event(name).schema)) written.set(name, withNoData(name));
    else if (isDeepStrictEqual(schema, event(name, 'reason').schema)) written.set(name, withReason(name));
    else schemas.set(`${name}.avsc`, schema);
  }
  const { events } = generateTypes({
    files: [...schemas.keys()].toSorted(),
    read: (file) => schemas.get(file),
  });
  for (const { name, constant, shape } of events)
    written.set(name, { code: `events.${constant}`, sample: sampleOf(shape) });
  return { schemas, written: (name) => written.get(name) as Written };
}

/** Its sender's, since another participant's copy may be older. */
function schemaOf({ participants, emitters }: System, name: string): unknown {
  const holders = participants.filter(({ schemas }) => Object.hasOwn(schemas, name));
  const senders = emitters.get(name)?.map(({ participant }) => participant);
  const holder = holders.find((each) => senders?.includes(each.name)) ?? holders[0];
  if (holder) return holder.schemas[name];
  throw new UsageError(
    `No participant of this project has the schema of "${name}". Add it to "schemas" in the declarations file that names it.`,
  );
}
