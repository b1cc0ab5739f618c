import { embeddedBackend } from '../embedded/backend.ts';
import { type Backend, type Environment, NoServers, StackError } from './backend.ts';
import { ContainerBackend } from './containers/container-backend.ts';
import { addressesIn, environmentBackend } from './environment.ts';
import { LocalBackend } from './local/local-backend.ts';
import { findTools, howToInstall } from './local/tools.ts';
import { SERVERS } from './servers.ts';

export type ForcedKind = 'local' | 'containers' | 'embedded';

export function forcedBy(env: Environment): ForcedKind | undefined {
  const value = env.QUADRILLE_STACK?.trim().toLowerCase();
  if (!value) return undefined;
  if (value === 'local' || value === 'containers' || value === 'embedded') return value;
  throw new StackError(
    `QUADRILLE_STACK is ${JSON.stringify(value)}. Make it "local" or "containers" for real servers, or "embedded" for none, or unset it.`,
  );
}

async function isInUse(backend: Backend): Promise<boolean> {
  return (await Promise.all(SERVERS.map((server) => backend.isRunning(server)))).includes(true);
}

export async function chooseBackend(home: string, env: Environment, use = forcedBy(env)): Promise<Backend> {
  if (use === 'embedded') return embeddedBackend(home, env);
  const local = new LocalBackend(home, env);
  const containers = new ContainerBackend(home);
  if (use) return use === 'local' ? local : containers;

  const addresses = addressesIn(env);
  if (addresses) return environmentBackend(addresses);

  // Both use the same ports, so whichever is already up has been chosen.
  if (await isInUse(local)) return local;
  if (await isInUse(containers)) return containers;

  const { missing } = await findTools(env);
  if (missing.length === 0) return local;
  if (await containers.hasEngine()) return containers;
  throw new NoServers(
    `${howToInstall(missing, env)}\nOr start Docker, and the servers will run in containers.`,
  );
}
