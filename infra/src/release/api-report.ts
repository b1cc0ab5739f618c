import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Extractor, ExtractorConfig, ExtractorLogLevel } from '@microsoft/api-extractor';
import { Command } from 'commander';
import { z } from 'zod';
import { runCommand } from '../shop/run-command.ts';
import { ShopError } from '../shop/service-process.ts';

const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
const CHECKED_IN = join(ROOT, 'api');
const FRESH = join(ROOT, 'node_modules/.cache/api');

const manifest = z.object({ exports: z.record(z.string(), z.object({ types: z.string() })).default({}) });

interface EntryPoint {
  readonly name: string;
  readonly folder: string;
  readonly types: string;
}

function publicEntryPoints(): EntryPoint[] {
  return readdirSync(join(ROOT, 'packages')).flatMap((name) => {
    const folder = join(ROOT, 'packages', name);
    const { exports } = manifest.parse(JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')));
    return Object.entries(exports)
      .filter(([path]) => !path.startsWith('./internal'))
      .map(([path, { types }]) => ({ name: join(name, path).replaceAll('/', '-'), folder, types }));
  });
}

function report({ name, folder, types }: EntryPoint, into: string): void {
  const main = join(folder, types);
  // The ORMs' own declarations do not all compile.
  const skipLibCheck = basename(folder) === 'adapters';
  const compilerOptions = {
    target: 'es2023',
    module: 'nodenext',
    strict: true,
    types: ['node'],
    skipLibCheck,
  };
  const config = ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: join(folder, 'package.json'),
    configObject: {
      projectFolder: folder,
      mainEntryPointFilePath: main,
      compiler: { overrideTsconfig: { compilerOptions, files: [main] } },
      newlineKind: 'lf',
      apiReport: {
        enabled: true,
        reportFileName: name,
        reportFolder: into,
        reportTempFolder: join(FRESH, '../api-drafts'),
        // A type that an export mentions binds us as much as the export does.
        includeForgottenExports: true,
      },
      messages: { compilerMessageReporting: { default: { logLevel: ExtractorLogLevel.Error } } },
    },
  });
  const { succeeded } = Extractor.invoke(config, {
    localBuild: true,
    messageCallback: (message) => (message.handled = message.logLevel !== ExtractorLogLevel.Error),
  });
  if (!succeeded) throw new ShopError(`Cannot read the types of ${name} from ${basename(main)}.`);
}

await runCommand(
  new Command('api-report')
    .description('Writes the types of each public entry point to api/')
    .option('--check', 'change nothing; show the difference, and exit 1 if there is one')
    .action(({ check }: { check?: boolean }) => {
      const into = check ? FRESH : CHECKED_IN;
      rmSync(into, { recursive: true, force: true });
      mkdirSync(into, { recursive: true });
      for (const entryPoint of publicEntryPoints()) report(entryPoint, into);
      if (check && spawnSync('diff', ['-ruN', CHECKED_IN, FRESH], { stdio: 'inherit' }).status !== 0) {
        throw new ShopError(
          'The public API has changed. If that is meant, run `pnpm api-report` and commit.',
        );
      }
    }),
);
