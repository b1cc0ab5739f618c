// For Quadrille's own packages, which are released together. Not a public API.

export { migrate, migrateDatabase, migrationScript } from './database/migrate.ts';
export { Postgres } from './database/postgres.ts';
export type { Queryable } from './database/session.ts';

export type { Behaviour } from './kinds/behaviour.ts';
export { hasAllArrived } from './kinds/join.ts';
export { type HandlerDeclaration, modelOf } from './kinds/kinds.ts';
export type { HandlerModel } from './kinds/model.ts';
export { type Topology, topologyOf } from './kinds/topology.ts';

export {
  type Announcement,
  consumedBy,
  declarationShape,
  emittedBy,
  jsonOf,
  type OriginDeclaration,
  parseAnnouncement,
  type ParticipantDeclaration,
  type ReactionDeclaration,
  type StepDeclaration,
} from './declare/declaration.ts';
export {
  declarationOf,
  type Definition,
  definitionOf,
  type Handler,
  isParticipant,
} from './declare/definition.ts';
export { isDuration, milliseconds } from './declare/duration.ts';

export { messageOf } from './errors.ts';

export {
  clusterEnvironment,
  clusterFromEnvironment,
  type PrefixedCluster,
} from './host/cluster-environment.ts';
export { readEnvironment } from './host/environment.ts';
export { databaseEnvironment, serverEnvironment } from './host/service-environment.ts';

export { type KafkaAdmin, kafkaAdmin } from './kafka/admin.ts';
export { Brokers } from './kafka/client/brokers.ts';
export { partitionForKey } from './kafka/produce/partitioner.ts';
export { kafkaTransport } from './kafka/transport.ts';

export { DEFAULT_PATIENCE_MS, type Holdup, holdupsOf, isStuck } from './observe/holdups.ts';
export { causePattern, type DeadLetterNote, inOrder, openDeadLetters } from './observe/problems.ts';
export { foldSagas, SAGA_STATUSES, type SagaStatus, type SagaView } from './observe/saga.ts';
export { type TimelineEntry, timelineOf } from './observe/timeline.ts';

export { applyProvisioning } from './provision/apply.ts';
export { type Plan, planProvisioning } from './provision/plan.ts';
export { incompatibilities, readingProblems } from './provision/evolution.ts';
export { type Missing, verifyProvisioning } from './provision/verify.ts';

export type {
  Delivery,
  IncomingRecord,
  OutgoingRecord,
  PartitionOffsets,
  ReadOptions,
  SubscribeOptions,
  Subscription,
  Transport,
} from './transport/transport.ts';

export { decode, encode, schemaText } from './wire/avro.ts';
export { definitionsIn, inlineTypes, type NamedType } from './wire/avro/inline.ts';
export { hasLookalikes, lookalikesIn, tagsRecords } from './wire/avro/lookalikes.ts';
export { InvalidSchema, namesField, parseSchema } from './wire/avro/parse.ts';
export { pathsIn, type Shape, shortName } from './wire/avro/shape.ts';
export { validate } from './wire/avro/validate.ts';
export { type SchemaRegistry, UnreadableRecord } from './wire/codec.ts';
export { type Envelope, envelopeOf, sagaIdOf, storable, toHeaders } from './wire/envelope.ts';
export { frame, framed } from './wire/framing.ts';
export {
  type Cause,
  type Command,
  COMMANDS_TOPIC,
  DECLARATIONS_TOPIC,
  describeLoss,
  JOURNAL_TOPIC,
  type Note,
  parseCommand,
  parseNote,
} from './wire/journal.ts';
export { type Json, jsonSafe } from './wire/json-safe.ts';
export { readAny, readEvent } from './wire/read-event.ts';
export { schemaRegistry, subjectOf } from './wire/registry.ts';
