import type { Definition } from '../declare/definition.ts';
import type { StartOptions } from './options.ts';
import type { RunningParticipant } from './running.ts';

export function start<Deps, Tx>(
  definition: Definition,
  _options: StartOptions<Deps, Tx>,
): Promise<RunningParticipant<Tx>> {
  return Promise.reject(new Error(`The runtime is not built yet, so "${definition.name}" cannot start.`));
}
