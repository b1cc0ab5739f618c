export { checkAdapter } from './conformance/check-adapter.ts';
export type { AdapterUnderTest } from './conformance/trial.ts';
export { StackError } from './stack/backend.ts';
export type { ServerName } from './stack/servers.ts';
export { Stack, type StackOptions, type UpOptions } from './stack/stack.ts';
export type { SandboxOptions } from './sandbox/options.ts';
export { type Sandbox, sandbox } from './sandbox/sandbox.ts';
export type { SeenEvent } from './sandbox/topics.ts';
export { haltOf, type Recall, undoOf } from './spec/recalls.ts';
export type { ArrivalOptions, Given, Then } from './spec/scenario.ts';
export { type Specification, specify } from './spec/specify.ts';
export {
  simulate,
  type SimulatedRun,
  SimulationError,
  type SimulationOptions,
} from './simulation/simulate.ts';
export type { World } from './simulation/world.ts';
