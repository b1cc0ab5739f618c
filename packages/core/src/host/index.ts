export { duration, readSettings } from './environment.ts';
export { Problem } from './problem.ts';
export { serve, type ServeOptions } from './serve.ts';
export type { App } from './server.ts';
