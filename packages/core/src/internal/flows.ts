// The model of participants, handlers and flows. For Quadrille's own packages: not a public API.

export type { ParticipantDeclaration } from '../declare/declaration.ts';
export { declarationOf, type Definition, definitionOf, isParticipant } from '../declare/definition.ts';
export { type HandlerDeclaration, modelOf } from '../kinds/kinds.ts';
export type { HandlerModel } from '../kinds/model.ts';
export { type Topology, topologyOf } from '../kinds/topology.ts';
