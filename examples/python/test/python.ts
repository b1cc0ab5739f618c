import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll } from 'vitest';

const cwd = join(import.meta.dirname, '..');
const SQLITE = `import json, os, sqlite3, sys
with sqlite3.connect(os.environ["DATABASE_FILE"]) as db: print(json.dumps(db.execute(sys.argv[1], sys.argv[2:]).fetchall()))`;

/** A virtual environment and a SQLite file, which last for one test file. */
export function pythonWith(variables: Record<string, string>) {
  const folder = mkdtempSync(join(tmpdir(), 'python-'));
  const python = join(folder, 'bin/python');
  const env = { ...variables, DATABASE_FILE: join(folder, 'data.sqlite') };
  const exec = promisify(execFile);
  const run = async (...args: string[]) => (await exec(python, args, { cwd, env })).stdout;
  let stop = async () => {};
  afterAll(async () => {
    await stop();
    rmSync(folder, { recursive: true });
  });

  return {
    run,
    sqlite: async (statement: string, ...parameters: string[]) =>
      JSON.parse(await run('-c', SQLITE, statement, ...parameters)),
    async install() {
      await exec('python3', ['-m', 'venv', folder]);
      await exec(python, ['-m', 'pip', 'install', '-q', '--no-compile', '-r', 'requirements.txt'], { cwd });
    },
    /** Returns when the program has printed its first line. */
    async start(program: string) {
      const child = spawn(python, [program], { cwd, env, stdio: ['ignore', 'pipe', 'inherit'] });
      const exited = once(child, 'exit');
      stop = async () => {
        child.kill();
        await exited;
      };
      await Promise.race([once(child.stdout, 'data'), exited]);
      if (child.exitCode !== null) throw new Error(`${program} exited with status ${child.exitCode}.`);
    },
  };
}
