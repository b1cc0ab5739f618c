// Running a server as a process of its own. For Quadrille's own packages: not a public API.

// Brings along the `public` setting of a route.
export type {} from '../host/access.ts';
export { runProcess } from '../host/process.ts';
export { createServer, listen } from '../host/server.ts';
export { isLoopback } from '../host/service-environment.ts';
