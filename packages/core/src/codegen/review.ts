import { type Field, pathsIn, type Shape } from '../wire/avro/shape.ts';
import { placeOf, type Schema } from './schema-files.ts';

/** Logical types that are rightly left as the number or bytes beneath them. */
const PLAIN = /^(time-(millis|micros)|local-timestamp-(millis|micros)|duration)$/;

/** Valid Avro that may not do what its author expects. */
export function warningsFor({ file, shape: root }: Schema): string[] {
  return [...pathsIn(root)].flatMap(([shape, path]) =>
    adviceOn(shape).map((advice) => `${placeOf(file, path)}: ${advice}`),
  );
}

function adviceOn(shape: Shape): string[] {
  const { kind, name, logicalType, unit, conversion } = shape;
  const advice = [];
  if (shape.kind === 'enum' && shape.default === undefined) {
    advice.push(
      `the enum ${name} has no default, so no symbol can ever be added to it. If the schema is yours and not yet registered, add a symbol such as "UNKNOWN", and "default": "UNKNOWN" beside "symbols".`,
    );
  }
  if (logicalType && !conversion && !PLAIN.test(logicalType)) {
    advice.push(
      `the logical type ${logicalType} is unknown or does not fit ${kind}, so handlers get the bare ${kind}. Check its spelling and attributes.`,
    );
  } else if (unit === 'timestamp-nanos' && !conversion) {
    advice.push(
      'a number cannot hold a time in nanoseconds. Name the field in "schemas.bigint" of the project file.',
    );
  }
  for (const field of shape.kind === 'record' ? shape.fields : []) {
    advice.push(...adviceOnDefault(field));
    if (!field.strayLogicalType) continue;
    advice.push(
      `"logicalType" stands beside the type of the field "${field.name}", where Avro ignores it. It belongs inside: "type": { "type": …, "logicalType": "${field.strayLogicalType}" }.`,
    );
  }
  return advice;
}

/** A decimal's default is its bytes, so "0.00" is the four characters' codes. */
function adviceOnDefault({ name, shape, default: given }: Field): string[] {
  const type =
    shape.kind === 'union' ? shape.branches.find(({ kind }) => /^(string|bytes|fixed)$/.test(kind)) : shape;
  const decimal = type?.logicalType?.startsWith('decimal') && type.conversion;
  if (!decimal || typeof given !== 'string' || !/^-?\d+(\.\d+)?$/.test(given)) return [];
  const bytes = decimal.toAvro(given) as Buffer | undefined;
  const remedy = bytes
    ? `For ${given}, write "${bytes.toString('hex').replaceAll(/../g, '\\u00$&')}".`
    : 'Write its bytes.';
  return [
    `the default "${given}" of the decimal "${name}" is read as bytes, and is not that number. ${remedy}`,
  ];
}
