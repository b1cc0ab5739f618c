// Reading and writing the records on topics. For Quadrille's own packages: not a public API.

export type { Announcement } from '../declare/declaration.ts';
export { UnreadableRecord } from '../wire/codec.ts';
export { readEnvelope, toHeaders } from '../wire/envelope.ts';
export { framed } from '../wire/framing.ts';
export { jsonSafe } from '../wire/json-safe.ts';
export { ownTopics } from '../wire/own-topics.ts';
export { readAny, readEvent } from '../wire/read-event.ts';
export { asReceived, writeEvent } from '../wire/write-event.ts';
