import { type Conflict, conflicts, counterpart, explain } from '../wire/avro/compatibility.ts';
import { asOutside, parseSchema } from '../wire/avro/parse.ts';
import type { Shape } from '../wire/avro/shape.ts';

export interface Version {
  /** What to call it, such as "version 2". */
  readonly label: string;
  readonly schema: string;
  readonly hasReferences?: boolean;
}

type Remedies = Record<Conflict['kind'], string>;

const KEEP = {
  name: 'Give it its old name and namespace back.',
  type: 'Keep its type, and add a new field with a default.',
  annotation: 'Keep its logical type as it was, and add a new field with a default.',
};
const WHEN_NEW_READS_OLD: Remedies = {
  ...KEEP,
  field: 'Give it a default.',
  symbol: 'Put the symbol back, or give the enum a default.',
  branch: KEEP.type,
};
const WHEN_OLD_READS_NEW: Remedies = {
  ...KEEP,
  field: 'Put it back: only a field that has always had a default can be removed or renamed.',
  symbol: 'Take the symbol out, and add a new field whose enum has a default.',
  branch: KEEP.type,
};
const COPY = 'Copy its type from the registry, or leave it out of your schema.';
const WHEN_WE_ONLY_READ: Remedies = {
  name: "Give it the registry's name, or list that among its aliases.",
  type: COPY,
  annotation: COPY,
  branch: COPY,
  field: 'Give it a default, or leave it out of your schema.',
  symbol: 'Add the symbol, or give the enum a default.',
};

/** Why a schema cannot stand beside these versions, oldest first: one sentence and a remedy for each field at fault. */
export function incompatibilities(schema: string, versions: readonly Version[]): string[] {
  const shape = parseSchema(JSON.parse(schema));
  const byPath = new Map<string, string>();
  let latest: Shape | undefined;
  for (const version of versions.toReversed()) {
    const old = shapeOf(version);
    if (!old) return [`${version.label} is not an Avro schema. Give the event another name or topic.`];
    // A logical type that the subject has already gained or lost cannot be taken back.
    const settled = conflicts((latest ??= old), old).map(({ path }) => path);
    const note = (conflict: Conflict, reader: string, writer: string, remedies: Remedies): void => {
      if (byPath.has(conflict.path) || (conflict.kind === 'annotation' && settled.includes(conflict.path)))
        return;
      byPath.set(conflict.path, `${explain(conflict, reader, writer)}. ${remedies[conflict.kind]}`);
    };
    for (const each of conflicts(shape, old)) note(each, 'the new schema', version.label, WHEN_NEW_READS_OLD);
    for (const each of conflicts(old, shape)) note(each, version.label, 'the new schema', WHEN_OLD_READS_NEW);
  }
  return [...byPath.values()];
}

/** Why a schema cannot read what this version writes. `tolerated` names a kind of conflict to leave out. */
export function readingProblems(
  schema: string,
  version: Version,
  { tolerated, isOutside }: { readonly tolerated?: Conflict['kind']; readonly isOutside?: boolean } = {},
): string[] {
  const parsed = parseSchema(JSON.parse(schema));
  const shape = isOutside ? asOutside(parsed) : parsed;
  const written = shapeOf(version);
  if (!written) return [`${version.label} is not an Avro schema.`];
  // Of several record types on one topic, only ours matters.
  const ours =
    written.kind === 'union' ? written.branches.find((branch) => counterpart(shape, branch)) : undefined;
  return conflicts(shape, ours ?? written)
    .filter(({ kind }) => kind !== tolerated)
    .map((each) => `${explain(each, 'your schema', version.label)}. ${WHEN_WE_ONLY_READ[each.kind]}`);
}

/** Whether a reader's schema is the writer's with parts left out, which could not be a version beside it. */
export function isTrimmedCopy(schema: string, written: string): boolean {
  const version = { label: '', schema: written };
  return readingProblems(schema, version).length === 0 && incompatibilities(schema, [version]).length > 0;
}

function shapeOf({ schema }: Version): Shape | undefined {
  try {
    return parseSchema(JSON.parse(schema));
  } catch {
    return undefined;
  }
}
