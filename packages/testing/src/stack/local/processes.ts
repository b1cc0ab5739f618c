import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Command } from './recipe.ts';
import { run } from './run.ts';

// A pid file holds a process id and a random tag from that process's command line. Ids are reused,
// so a process is only ever signalled while it shows the tag.

const STOP_WITHIN_MS = 30_000;

export interface TaggedProcess {
  readonly pid: number;
  readonly tag: string;
}

/** Starts a process in a session of its own, so that Ctrl-C reaches the server's users first. */
export async function spawnTagged(
  { program, args, user }: Command,
  { cwd, tag, pidFile, logFile }: Record<'cwd' | 'tag' | 'pidFile' | 'logFile', string>,
): Promise<void> {
  const log = openSync(logFile, 'w');
  // Servers read variables such as PGPORT and QUARKUS_*, which must not override their settings.
  const env = { PATH: process.env.PATH, LC_ALL: process.env.LC_ALL ?? process.env.LANG ?? 'C' };
  const child = spawn(program, args, { cwd, env, detached: true, stdio: ['ignore', log, log], ...user });
  closeSync(log);
  // Written before anything is awaited, so that a guard knows of every process that exists.
  if (child.pid !== undefined) writeFileSync(pidFile, `${child.pid} ${tag}\n`);
  await once(child, 'spawn');
  child.unref();
}

export async function readPidFile(pidFile: string): Promise<TaggedProcess | undefined> {
  const [, pid, tag] = /^(\d+) (\S+)$/m.exec(await readFile(pidFile, 'utf8').catch(() => '')) ?? [];
  return pid && tag ? { pid: Number(pid), tag } : undefined;
}

export async function isAlive({ pid, tag }: TaggedProcess): Promise<boolean> {
  // Detached, or a Ctrl-C that ended `ps` would make a live server look gone.
  const command = await run('ps', ['-ww', '-o', 'args=', '-p', String(pid)], { detached: true }).catch(
    () => '',
  );
  return command.includes(tag);
}

/** The process and its children. Postgres's children each lead their own group, so a group signal misses them. */
export async function familyOf({ pid }: TaggedProcess): Promise<number[]> {
  const table = await run('ps', ['-A', '-o', 'pid=', '-o', 'ppid='], { detached: true });
  const rows = [...table.matchAll(/(\d+) +(\d+)/g)];
  return [pid, ...rows.filter((row) => Number(row[2]) === pid).map((row) => Number(row[1]))];
}

export function sendSignal(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error;
  }
}

/** The process that the file names, if it is alive. */
export async function runningProcess(pidFile: string): Promise<TaggedProcess | undefined> {
  const recorded = await readPidFile(pidFile);
  return recorded && (await isAlive(recorded)) ? recorded : undefined;
}

/** Waits until the process is gone, and kills it if it takes too long. False if it was not running. */
export async function stopTagged(pidFile: string, signal: NodeJS.Signals): Promise<boolean> {
  const running = await runningProcess(pidFile);
  if (!running) return false;
  const kill = signal === 'SIGKILL';
  const patience = Date.now() + (kill ? 0 : STOP_WITHIN_MS);
  if (!kill) sendSignal(running.pid, signal);
  while (await isAlive(running)) {
    if (Date.now() >= patience) for (const pid of await familyOf(running)) sendSignal(pid, 'SIGKILL');
    await sleep(100);
  }
  return true;
}

const GUARD = `
read -r released && exit
while [ $# -gt 0 ]; do
  read -r pid tag < "$1" && case $(ps -ww -o args= -p "$pid") in *"$tag"*) kill -s "$2" "$pid" ;; esac
  shift 2
done`;

/**
 * Signals the processes when this one ends, however it ends, unless the returned function was called.
 * A shell waits on a pipe that the kernel closes, so no signal handler is needed and SIGKILL is covered.
 */
export function guardProcesses(targets: readonly (readonly [pidFile: string, signal: string])[]): () => void {
  const args = ['-c', GUARD, 'quadrille-stack-guard', ...targets.flat()];
  const guard = spawn('/bin/sh', args, { detached: true, stdio: ['pipe', 'ignore', 'ignore'] });
  guard.stdin.on('error', () => {});
  guard.unref();
  return () => void guard.stdin.end('released\n');
}
