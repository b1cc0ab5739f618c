// `pnpm quadrille`: runs this checkout's own command, building first only if a source file has changed.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const STAMP = 'node_modules/.quadrille-built';
const [command] = process.argv.slice(2);

function hasChanged() {
  if (!existsSync(STAMP) || !existsSync('packages/cli/dist/main.js')) return true;
  const builtAt = statSync(STAMP).mtimeMs;
  return [...readdirSync('packages').map((name) => join('packages', name, 'src')), 'schemas/src']
    .filter(existsSync)
    .flatMap((folder) => [
      folder,
      ...readdirSync(folder, { recursive: true }).map((name) => join(folder, name)),
    ])
    .some((path) => statSync(path).mtimeMs > builtAt);
}

// `dev` runs the console, and so does the `dev` script of a package that `new` writes.
const needsConsole = command === 'dev' || command === 'new';
if (needsConsole || hasChanged()) {
  const packages = ['@quadrille/cli', '@shop/schemas', ...(needsConsole ? ['@quadrille/console'] : [])];
  const args = ['-s', 'build', '--continue', ...packages.map((name) => `--filter=${name}`)];
  const { status, stdout, stderr, error } = spawnSync('pnpm', args, { encoding: 'utf8' });
  if (status === 0) writeFileSync(STAMP, '');
  else {
    console.error(error?.message ?? stdout + stderr);
    // The schemas cannot build while they name an event that has yet to be generated.
    if (command !== 'generate') process.exit(1);
  }
}
await import('../packages/cli/bin/quadrille.js');
