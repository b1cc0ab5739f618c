import { readdir, readFile } from 'node:fs/promises';

const MS_PER_TICK = 10;
const SERVERS: Record<string, string> = { postgres: 'postgres', java: 'kafka and registry' };

/** CPU time of the servers on this machine so far, in milliseconds. Empty where there is no /proc. */
export async function serverCpu(): Promise<Record<string, number>> {
  const used: Record<string, number> = {};
  for (const pid of await readdir('/proc').catch(() => [])) {
    const stat = /^\d+$/.test(pid) ? await readFile(`/proc/${pid}/stat`, 'utf8').catch(() => '') : '';
    const [, command = '', fields = ''] = /\((.*)\) (.*)/.exec(stat) ?? [];
    const server = SERVERS[command];
    // Its own user and system time, then those of its children that have exited.
    const ticks = fields.split(' ').slice(11, 15).map(Number);
    if (server) used[server] = ticks.reduce((sum, each) => sum + each * MS_PER_TICK, used[server] ?? 0);
  }
  return used;
}
