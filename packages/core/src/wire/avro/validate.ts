import { defaultOf } from './defaults.ts';
import { InvalidSchema, repeated } from './parse.ts';
import { pathsIn, pathTo, type RecordShape, type Shape, shortName } from './shape.ts';

const NAME = /^[A-Za-z_]\w*$/;

/** Avro's rules for names and defaults, which a registry holds our schemas to. Throws `InvalidSchema`. */
export function validate(root: Shape): void {
  for (const [shape, path] of pathsIn(root)) {
    requireNames([shortName(shape.name)], path);
    if (shape.kind === 'record') validateFields(shape, path);
    if (shape.kind !== 'enum') continue;
    requireNames(shape.symbols, path);
    if (shape.default !== undefined && !shape.symbols.includes(shape.default))
      throw new InvalidSchema(path, `the default of ${shape.name} is not among its symbols. Add it to them.`);
  }
}

function validateFields({ fields }: RecordShape, path: string): void {
  requireNames(
    fields.map(({ name }) => name),
    path,
  );
  for (const field of fields) {
    if (field.default === undefined || defaultOf(field) !== undefined) continue;
    const isHuge = Number.isInteger(field.default) && !Number.isSafeInteger(field.default);
    throw new InvalidSchema(
      pathTo(path, field.name),
      isHuge
        ? 'the default is beyond ±(2^53 - 1), where JSON in JavaScript is not exact. Choose a smaller one.'
        : "the default does not fit the field's type. Change one of them.",
    );
  }
}

function requireNames(names: readonly string[], path: string): void {
  const odd = names.find((name) => !NAME.test(name) || name === '__proto__');
  if (odd !== undefined)
    throw new InvalidSchema(
      path,
      `"${odd}" cannot be a name. Use letters, digits and "_", and no digit first.`,
    );
  const twice = repeated(names, (name) => name);
  if (twice) throw new InvalidSchema(path, `the name "${twice}" is used twice. Change one.`);
}
