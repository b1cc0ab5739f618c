import { namespaceOf, qualify } from './shape.ts';

type Attributes = Record<string, unknown>;

/** A named type as some schema defines it. */
export interface NamedType {
  readonly name: string;
  readonly json: Attributes;
}

/** Every named type that this schema defines, outermost first. */
export function definitionsIn(schema: unknown): NamedType[] {
  const found: NamedType[] = [];
  const visit = (json: unknown, namespace: string): unknown => {
    const name = definedName(json, namespace);
    if (name !== undefined) found.push({ name, json: json as Attributes });
    return mapInnerTypes(json, (inner) => visit(inner, name === undefined ? namespace : namespaceOf(name)));
  };
  visit(schema, '');
  return found;
}

/**
 * Puts each type that the schema only names in the place of its first use, so that the schema stands
 * alone. One that already does comes back with the same text. A name that nobody defines is left.
 */
export function inlineTypes(schema: unknown, definitionOf: (name: string) => NamedType | undefined): unknown {
  /** Whether each name's definition came from elsewhere. */
  const defined = new Map<string, boolean>();
  const visit = (json: unknown, namespace: string, isBorrowed: boolean): unknown => {
    if (typeof json === 'string') {
      const name = qualify(json, namespace);
      const found =
        defined.has(name) || defined.has(json) ? undefined : (definitionOf(name) ?? definitionOf(json));
      return found ? visit({ ...found.json, namespace: namespaceOf(found.name) }, namespace, true) : json;
    }
    const name = definedName(json, namespace);
    if (name === undefined) return mapInnerTypes(json, (inner) => visit(inner, namespace, isBorrowed));
    if (defined.has(name) && (isBorrowed || defined.get(name))) return name;
    defined.set(name, isBorrowed);
    return mapInnerTypes(json, (inner) => visit(inner, namespaceOf(name), isBorrowed));
  };
  return visit(schema, '', false);
}

function definedName(json: unknown, enclosing: string): string | undefined {
  const { type, name, namespace = enclosing } = Object(json) as Attributes;
  const isNamed = type === 'record' || type === 'error' || type === 'enum' || type === 'fixed';
  return isNamed && typeof name === 'string' ? qualify(name, namespace) : undefined;
}

/** A copy with each type directly inside this one changed. It takes any JSON, since nothing has checked it yet. */
function mapInnerTypes(json: unknown, change: (type: unknown) => unknown): unknown {
  if (Array.isArray(json)) return json.map(change);
  if (typeof json !== 'object' || json === null) return json;
  const { type, items, values, fields } = json as Attributes;
  if (type === 'array') return { ...json, items: change(items) };
  if (type === 'map') return { ...json, values: change(values) };
  if (Array.isArray(fields)) {
    return {
      ...json,
      fields: fields.map((field: Attributes | null) => ({ ...field, type: change(field?.type) })),
    };
  }
  return type === 'enum' || type === 'fixed' ? json : { ...json, type: change(type) };
}
