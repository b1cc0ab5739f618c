export { StackError } from './stack/backend.ts';
export type { ServerName } from './stack/servers.ts';
export { Stack, type StackOptions, type UpOptions } from './stack/stack.ts';
