// TypeScript from Avro schemas. For Quadrille's own packages: not a public API.

export { generateTypes } from '../codegen/generate.ts';
