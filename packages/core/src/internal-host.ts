// For Quadrille's own packages. Apart from internal.ts, so that commands do not load an HTTP server.

// Brings along the `public` setting of a route.
export type {} from './host/access.ts';
export { createLogger, createMetrics, exitWith, stopOnSignal } from './host/process.ts';
export { type App, createServer, listen } from './host/server.ts';
export { isLoopback } from './host/service-environment.ts';
