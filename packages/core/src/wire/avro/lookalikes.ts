import type { RecordShape, Shape, UnionShape } from './shape.ts';

// A union's value is bare, so two branches can look the same in JavaScript. Only then does data say
// which it is: a record in its own `$type`, and any other value in `$types` of the record that holds it.
export const TYPE = '$type';
export const TYPES = '$types';

/** Whether this union's records carry `$type`. */
export function tagsRecords({ branches }: UnionShape): boolean {
  return branches.some(
    (one) => one.kind === 'record' && branches.some((other) => other !== one && couldTake(other, one)),
  );
}

/** The branches that are named in `$types`. */
export function lookalikesIn({ branches }: UnionShape): Shape[] {
  return branches.filter(
    (one) => one.kind !== 'record' && branches.some((other) => other !== one && looksLike(one, other)),
  );
}

/** Whether a field of this type has an entry in `$types`. */
export function hasLookalikes(shape: Shape): boolean {
  if (shape.kind === 'union') return lookalikesIn(shape).length > 0 || shape.branches.some(hasLookalikes);
  return 'items' in shape && hasLookalikes(shape.items);
}

function couldTake(branch: Shape, { fields }: RecordShape): boolean {
  if (branch.kind !== 'record') return branch.kind === 'map';
  const has = (among: RecordShape['fields'], name: string): boolean =>
    among.some((each) => each.name === name);
  return (
    fields.every(({ name }) => has(branch.fields, name)) &&
    branch.fields.every((field) => field.default !== undefined || has(fields, field.name))
  );
}

function looksLike(one: Shape, other: Shape): boolean {
  if (one.kind === 'enum' && other.kind === 'enum')
    return one.symbols.some((each) => other.symbols.includes(each));
  return javaScriptTypeOf(one) === javaScriptTypeOf(other);
}

function javaScriptTypeOf({ kind, conversion }: Shape): string {
  if (conversion) return conversion.typeScript;
  if (kind === 'int' || kind === 'long' || kind === 'float' || kind === 'double') return 'number';
  return kind === 'enum' ? 'string' : kind === 'fixed' ? 'bytes' : kind === 'map' ? 'record' : kind;
}
