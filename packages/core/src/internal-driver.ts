// For Quadrille's own packages: runs a participant with no broker, a step at a time. Not a public API.

export type { Database } from './database/database.ts';
export { openDatabase } from './database/open.ts';
export type { Queryable } from './database/session.ts';
export { recallEventsOf } from './declare/command.ts';
export { DrivenInstance } from './driver/driven-instance.ts';
export { ScratchTables } from './driver/scratch-tables.ts';
export type { Turn } from './driver/turns.ts';
export { timingOf } from './engine/effects/errand.ts';
export type { Job } from './engine/job.ts';
export { DEADLINE } from './engine/runners/ending.ts';
export type { Committed } from './engine/setup.ts';
