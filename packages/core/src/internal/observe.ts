// What the topics show of a saga. For Quadrille's own packages: not a public API.

export { Backlog } from '../observe/backlog.ts';
export { DEFAULT_PATIENCE_MS, holdupsOf, isStuck } from '../observe/holdups.ts';
export { causePattern, openDeadLetters } from '../observe/problems.ts';
export { foldSagas, SAGA_STATUSES, type SagaView } from '../observe/saga.ts';
export { explainSilence } from '../observe/silence.ts';
export { timelineOf } from '../observe/timeline.ts';
