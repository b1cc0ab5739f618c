export type { DatabaseAdapter, PostgresOptions } from './database/adapter.ts';
export type { AskKey, SagaCalls } from './declare/calls.ts';
export { type Command, command } from './declare/command.ts';
export type { Rows } from './declare/decider/decider.ts';
export type { Duration } from './declare/duration.ts';
export type { CallContext, EffectTiming } from './declare/effect.ts';
export { type DataOf, event, type EventOptions, type EventType, type RecordSchema } from './declare/event.ts';
export { type Flow, flow, type FlowOptions } from './declare/flow.ts';
export type {
  Context,
  HandlerOptions,
  ManyContext,
  MaybePromise,
  QueryResult,
  Rollout,
  Transaction,
  TransactionContext,
} from './declare/handler.ts';
export { all, type Join, type JoinPart, since, type Trigger, until } from './declare/join.ts';
export type { PlanCancellation, PlanProgress } from './declare/orchestration.ts';
export type { Cancellation, Ending, Origin, OriginOptions } from './declare/origin.ts';
export type {
  Calling,
  Deferred,
  Outcome,
  Outcomes,
  Refused,
  Succeeded,
  Verdict,
  Verdicts,
} from './declare/outcome.ts';
export {
  type Format,
  type OutsideEvent,
  outsideEvent,
  type OutsideEventOptions,
} from './declare/outside-event.ts';
export type { ReactionEffect, ReactionOptions, Received } from './declare/reaction.ts';
export { type Participant, participant, type ParticipantOptions } from './participant.ts';
export { type Plan, plan } from './declare/plan.ts';
export type { SagaStatus } from './declare/status.ts';
export type { Step, StepEffect, StepOptions, StepResult, StepUndo } from './declare/step.ts';
export { type ErrorCode, QuadrilleError, Unavailable } from './errors.ts';
export {
  provision,
  type Provisioned,
  type ProvisionOptions,
  type TopicSettings,
} from './provision/provision.ts';
export type { DeadLetter, RuntimeOptions, StartOptions } from './runtime/options.ts';
export type { Health, RunningParticipant } from './runtime/running.ts';
export type { Sagas } from './declare/sagas.ts';
export type { Cluster, KafkaOptions, RegistryOptions } from './transport/options.ts';
export type { IncomingRecord, OutgoingRecord } from './transport/transport.ts';
export type { Note } from './wire/journal.ts';
