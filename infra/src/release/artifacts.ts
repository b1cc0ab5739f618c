import { spawnSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Argument, Command } from 'commander';
import { runCommand } from '../shop/run-command.ts';
import { ShopError } from '../shop/service-process.ts';
import { SERVICES } from '../shop/services.ts';

const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
const PARTICIPANTS = SERVICES.filter((service) => service !== 'gateway');

interface Artifact {
  readonly name: string;
  /** The workspace package whose files and production dependencies it holds. */
  readonly source: string;
  /** What `node <folder>` runs. */
  readonly main: string;
  /** Its quadrille.config.json. */
  readonly project?: object;
}

const ARTIFACTS: readonly Artifact[] = [
  ...PARTICIPANTS.map((name) => ({ name, source: `@shop/${name}`, main: 'dist/main.js' })),
  {
    name: 'console',
    source: '@shop/console',
    main: 'node_modules/@quadrille/console/bin/quadrille-console.js',
  },
  {
    name: 'tools',
    source: '@shop/infra',
    main: 'node_modules/@quadrille/cli/bin/quadrille.js',
    project: { participants: PARTICIPANTS.map((name) => `node_modules/@shop/${name}/dist/participant.js`) },
  },
];

function build({ name, source, main, project }: Artifact, folder: string): void {
  const settings = [
    '--config.inject-workspace-packages=true',
    // Hard links would let the next build of the checkout change an artifact.
    '--config.package-import-method=copy',
    // `pnpm -s` hands its silence down, and would hide why this failed.
    '--reporter=append-only',
  ];
  const { status, stdout, stderr, error } = spawnSync(
    'pnpm',
    ['--filter', source, 'deploy', '--prod', '--prefer-offline', ...settings, folder],
    { cwd: ROOT, encoding: 'utf8' },
  );
  if (status !== 0) throw new ShopError(`Cannot build ${name}: ${error?.message ?? stdout + stderr}`);
  writeFileSync(join(folder, 'index.js'), `import './${main}';\n`);
  if (project) writeFileSync(join(folder, 'quadrille.config.json'), `${JSON.stringify(project, null, 2)}\n`);
}

await runCommand(
  new Command('artifacts')
    .description('Builds folders that run with `node <folder>`, each with only its own dependencies')
    .addArgument(new Argument('[names...]', 'default: all').choices(ARTIFACTS.map(({ name }) => name)))
    .option('--out <folder>', 'where to put them, replacing nothing (default: artifacts/, replacing)')
    .action((names: string[], { out }: { out?: string }) => {
      for (const artifact of ARTIFACTS.filter(({ name }) => names.length === 0 || names.includes(name))) {
        const folder = resolve(out ?? join(ROOT, 'artifacts'), artifact.name);
        if (out === undefined) rmSync(folder, { recursive: true, force: true });
        build(artifact, folder);
        console.log(folder);
      }
    }),
);
