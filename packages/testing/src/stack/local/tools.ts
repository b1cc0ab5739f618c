import { accessSync, constants, existsSync, readdirSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import type { Environment } from '../backend.ts';
import { isRoot } from '../home.ts';
import { run } from './run.ts';

const PACKAGES = {
  java: {
    title: 'Java 17 or later',
    apt: 'default-jre-headless',
    dnf: 'java-latest-openjdk-headless',
    brew: 'openjdk',
  },
  mvn: { title: 'Maven', apt: 'maven', dnf: 'maven', brew: 'maven' },
  initdb: {
    title: 'the Postgres server',
    apt: 'postgresql',
    dnf: 'postgresql-server',
    brew: 'postgresql@17',
  },
  openssl: { title: 'OpenSSL', apt: 'openssl', dnf: 'openssl', brew: 'openssl' },
  tar: { title: 'tar', apt: 'tar', dnf: 'tar', brew: 'gnu-tar' },
  ps: { title: 'ps', apt: 'procps', dnf: 'procps-ng', brew: '' },
} as const;

export type Tool = keyof typeof PACKAGES;
/** The path of each program. */
export type Tools = Record<Tool, string>;

/** Debian and Homebrew keep the server's programs off the PATH, in a folder for each version. */
const POSTGRES_FOLDERS = {
  '/usr/lib/postgresql': /^\d+$/,
  '/opt/homebrew/opt': /^postgresql/,
  '/usr/local/opt': /^postgresql/,
};
const HOMEBREW_JAVA = ['/opt/homebrew/opt/openjdk/bin', '/usr/local/opt/openjdk/bin'];

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

function locate(program: string, env: Environment, elsewhere: readonly string[] = []): string[] {
  const folders = [...(env.PATH ?? '').split(delimiter).filter(Boolean), ...elsewhere];
  return folders.map((folder) => resolve(folder, program)).filter(isExecutable);
}

async function findJava(env: Environment): Promise<string | undefined> {
  for (const java of locate('java', env, [
    ...(env.JAVA_HOME ? [join(env.JAVA_HOME, 'bin')] : []),
    ...HOMEBREW_JAVA,
  ])) {
    const version = await run(java, ['-version']).catch(() => '');
    if (Number(/version "(\d+)/.exec(version)?.[1]) >= 17) return java;
  }
  return undefined;
}

function findInitdb(env: Environment): string | undefined {
  const versioned = Object.entries(POSTGRES_FOLDERS).flatMap(([parent, pattern]) =>
    (existsSync(parent) ? readdirSync(parent) : [])
      .filter((name) => pattern.test(name))
      .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }))
      .map((name) => join(parent, name, 'bin')),
  );
  // Client-only packages have an `initdb` with no server beside it.
  return locate('initdb', env, versioned).find((initdb) => isExecutable(join(dirname(initdb), 'postgres')));
}

export async function findTools(env: Environment): Promise<{ tools: Tools; missing: Tool[] }> {
  const onPath = (program: string): string => locate(program, env)[0] ?? '';
  const tools: Tools = {
    java: (await findJava(env)) ?? '',
    mvn: onPath('mvn'),
    initdb: findInitdb(env) ?? '',
    openssl: onPath('openssl'),
    tar: onPath('tar'),
    ps: onPath('ps'),
  };
  return { tools, missing: (Object.keys(PACKAGES) as Tool[]).filter((tool) => !tools[tool]) };
}

export function howToInstall(missing: readonly Tool[], env: Environment): string {
  const sudo = isRoot() ? '' : 'sudo ';
  const packages = (manager: 'apt' | 'dnf' | 'brew'): string =>
    missing.map((tool) => PACKAGES[tool][manager]).join(' ');
  let line = `${sudo}apt-get update && ${sudo}apt-get install -y ${packages('apt')}`;
  if (process.platform === 'darwin') line = `brew install ${packages('brew')}`;
  else if (locate('dnf', env).length > 0) line = `${sudo}dnf install -y ${packages('dnf')}`;
  const titles = new Intl.ListFormat('en-GB').format(missing.map((tool) => PACKAGES[tool].title));
  return `Running the servers as local processes needs ${titles}. To install:\n  ${line}`;
}
