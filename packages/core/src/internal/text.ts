// Durations and errors as people write and read them. For Quadrille's own packages: not a public API.

export { milliseconds } from '../declare/duration.ts';
export { messageOf } from '../errors.ts';
export { storable } from '../wire/envelope.ts';
