import { chown, mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { StackError } from '../backend.ts';
import { isRoot } from '../home.ts';
import { LOOPBACK, PORTS, POSTGRES_SETTINGS } from '../servers.ts';
import type { Command, Setup } from './recipe.ts';
import { buildOnce, run } from './run.ts';

/** Postgres refuses to run as root, so root runs it as a user who must be able to reach the data. */
async function unprivilegedUser(folder: string): Promise<Command['user']> {
  if (!isRoot()) return undefined;
  const name = await run('id', ['postgres']).then(
    () => 'postgres',
    () => 'nobody',
  );
  const user = { uid: Number(await run('id', ['-u', name])), gid: Number(await run('id', ['-g', name])) };
  await run('test', ['-x', folder], user).catch(() => {
    throw new StackError(
      `Postgres runs as the user ${name}, who cannot reach ${folder}. ` +
        'Set QUADRILLE_STACK_HOME to a folder whose parents everyone may enter.',
    );
  });
  return user;
}

export async function postgres({ tools, folder, signal, tag }: Setup): Promise<Command> {
  await mkdir(dirname(folder), { recursive: true });
  const user = await unprivilegedUser(dirname(folder));

  await buildOnce(folder, async (draft) => {
    await writeFile(join(draft, 'password'), 'postgres');
    if (user)
      await Promise.all([draft, join(draft, 'password')].map((path) => chown(path, user.uid, user.gid)));
    const args = '-D cluster -U postgres --pwfile=password --auth=scram-sha-256 --encoding=UTF8 --no-locale';
    await run(tools.initdb, args.split(' '), { cwd: draft, signal, ...user });
  });
  // After a crash this names a process id that may be in use again, and Postgres would refuse to
  // start. The port is known to be free, and its shared memory still keeps a second server out.
  await rm(join(folder, 'cluster', 'postmaster.pid'), { force: true });

  const settings = [
    `cluster_name=${tag}`,
    `listen_addresses=${LOOPBACK}`,
    `port=${PORTS.postgres}`,
    'unix_socket_directories=',
    ...POSTGRES_SETTINGS,
  ];
  const args = ['-D', 'cluster', ...settings.flatMap((setting) => ['-c', setting])];
  return { program: join(dirname(tools.initdb), 'postgres'), args, user };
}
