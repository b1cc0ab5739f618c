// For Quadrille's own packages. Apart from internal.ts, so that commands do not load an HTTP server.

export { createLogger, createMetrics, exitWith, stopOnSignal } from './host/process.ts';
export { type App, createServer, listen } from './host/server.ts';
