import { type Conflict, conflicts, explain } from '../wire/avro/compatibility.ts';
import { compile } from '../wire/avro/compile.ts';

export interface Version {
  /** What to call it, such as "version 2". */
  readonly label: string;
  readonly schema: string;
}

type Remedies = Record<Conflict['kind'], string>;

const KEEP = {
  name: 'Give it its old name and namespace back.',
  type: 'Keep its type, and add a new field with a default.',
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

/** Why a schema cannot stand beside these versions: one sentence and a remedy for each field at fault. */
export function incompatibilities(schema: string, versions: readonly Version[]): string[] {
  const { shape } = compile(schema);
  const byPath = new Map<string, string>();
  const note = (conflict: Conflict, text: string): void => {
    if (!byPath.has(conflict.path)) byPath.set(conflict.path, text);
  };
  for (const version of versions.toReversed()) {
    let old;
    try {
      old = compile(version.schema).shape;
    } catch {
      return [`${version.label} is not a self-contained Avro schema. Give the event another name or topic.`];
    }
    for (const each of conflicts(shape, old)) {
      note(each, `${explain(each, 'the new schema', version.label)}. ${WHEN_NEW_READS_OLD[each.kind]}`);
    }
    for (const each of conflicts(old, shape)) {
      note(each, `${explain(each, version.label, 'the new schema')}. ${WHEN_OLD_READS_NEW[each.kind]}`);
    }
  }
  return [...byPath.values()];
}
