// Running a participant with no broker, a step at a time. For Quadrille's own packages: not a public API.

export { openDatabase } from '../database/open.ts';
export { recallEventsOf } from '../declare/command.ts';
export { DrivenInstance } from '../driver/driven-instance.ts';
export { ScratchTables } from '../driver/scratch-tables.ts';
export type { Turn } from '../driver/turns.ts';
export { timingOf } from '../engine/effects/errand.ts';
export type { Committed } from '../engine/setup.ts';
