import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { z } from 'zod';
import { readJsonFile } from '../project/json-file.ts';
import type { Project } from '../project/project.ts';
import { UsageError } from '../terminal/errors.ts';

const OURS = ['@quadrille/core', '@quadrille/cli', '@quadrille/testing'];
const LOCAL_PATH = /^(file:|link:|(?=\.\.?[/\\]))(?!\/\/|~)(.+)$/;

const specifiers = z.record(z.string(), z.string()).default({});
const manifest = z.object({
  dependencies: specifiers,
  devDependencies: specifiers,
  packageManager: z.string().default(''),
});

/** What a new package takes from the project that it is put in. */
export interface Surroundings {
  /** Where that project gets each of Quadrille's packages, as the new package must say it. */
  readonly sources: Readonly<Record<string, string>>;
  readonly packageManager: 'npm' | 'pnpm';
  readonly inWorkspace: boolean;
}

/** Beside the project's other participants, if they are packages of their own. Otherwise the working folder. */
export function defaultParent({ participants: [first], root }: Project): string {
  const sibling = first && foldersWithManifest(dirname(first))[0];
  return sibling?.startsWith(root + sep) ? dirname(sibling) : process.cwd();
}

export function surroundingsOf(folder: string): Surroundings {
  const above = foldersWithManifest(dirname(folder)).map((home) => {
    const read = readJsonFile(join(home, 'package.json'), manifest, 'the package file');
    const usesPnpm = read.packageManager.startsWith('pnpm') || existsSync(join(home, 'pnpm-lock.yaml'));
    return { home, usesPnpm, sources: { ...read.devDependencies, ...read.dependencies } };
  });

  const sources: Record<string, string> = {};
  for (const name of OURS) {
    const nearest = above.find((project) => project.sources[name]);
    if (nearest) sources[name] = movedSource(nearest.sources[name] ?? '', nearest.home, folder);
  }
  const missing = OURS.filter((name) => !sources[name]);
  if (missing.length > 0) {
    throw new UsageError(
      `The new package gets Quadrille from where your project does, but no package.json above ${folder} lists ${missing.join(', ')}. Install that in your project first, from its tarball or git URL.`,
    );
  }
  const inWorkspace = Object.values(sources).some((source) => source.startsWith('workspace:'));
  const packageManager = inWorkspace || above.some(({ usesPnpm }) => usesPnpm) ? 'pnpm' : 'npm';
  return { sources, packageManager, inWorkspace };
}

/** A path in a specifier is relative to the package file that holds it. */
function movedSource(source: string, from: string, to: string): string {
  const [, protocol, path] = LOCAL_PATH.exec(source.trim()) ?? [];
  if (path === undefined) return source.trim();
  return (protocol || 'file:') + relative(to, resolve(from, path)).replaceAll(sep, '/');
}

/** Nearest first. */
function foldersWithManifest(folder: string): string[] {
  const higher = dirname(folder) === folder ? [] : foldersWithManifest(dirname(folder));
  return existsSync(join(folder, 'package.json')) ? [folder, ...higher] : higher;
}
