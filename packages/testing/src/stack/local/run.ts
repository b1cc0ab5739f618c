import { spawn, type SpawnOptions } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { StackError } from '../backend.ts';

export const lastLines = (text: string): string => text.trimEnd().split('\n').slice(-15).join('\n');

/** Runs a program to its end, and returns what it printed. After an abort it has still ended. */
export function run(program: string, args: readonly string[], options: SpawnOptions = {}): Promise<string> {
  return new Promise((resolve, reject) => {
    options.signal?.throwIfAborted();
    const child = spawn(program, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
    let output = '';
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding('utf8').on('data', (text: string) => (output += text));
    }
    child.on('error', (error) => (output += error.message));
    child.on('close', (code) => {
      if (options.signal?.aborted) reject(options.signal.reason);
      else if (code === 0) resolve(output);
      else reject(new StackError(`${program} failed:\n${lastLines(output)}`));
    });
  });
}

/** Makes a folder once, whole or not at all, so that an interrupted first use leaves nothing half made. */
export async function buildOnce(folder: string, build: (draft: string) => Promise<void>): Promise<void> {
  if (existsSync(folder)) return;
  const draft = `${folder}.draft`;
  await rm(draft, { recursive: true, force: true });
  await mkdir(draft, { recursive: true });
  await build(draft);
  await rename(draft, folder);
}
