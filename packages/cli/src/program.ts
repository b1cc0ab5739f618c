import { readFileSync } from 'node:fs';
import { Command, CommanderError } from 'commander';
import { COMMANDS } from './commands.ts';
import { reachEmbeddedLog } from './dev/servers.ts';
import { describeError, EXIT, exitCodeFor } from './terminal/errors.ts';
import { inform } from './terminal/output.ts';

const EXIT_CODES = `
Exit codes: 0 all is well; 1 problems were found, or the command failed; 2 bad usage or configuration.
Set DEBUG=quadrille to see the stack of an error.`;

/** Runs one command line. A command that finds problems sets `process.exitCode` itself. */
export async function run(args: readonly string[]): Promise<void> {
  try {
    const program = await programFor(args);
    if (process.env.KAFKA_BROKERS?.includes('embedded.invalid:')) await reachEmbeddedLog();
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    if (error instanceof CommanderError) {
      // Commander has already said what was wrong.
      process.exitCode = error.exitCode === 0 ? EXIT.ok : EXIT.usage;
    } else {
      inform(`error: ${describeError(error)}`);
      process.exitCode = exitCodeFor(error);
    }
  }
}

async function programFor(args: readonly string[]): Promise<Command> {
  const manifest = readFileSync(new URL('../package.json', import.meta.url), 'utf8');
  const program = new Command('quadrille')
    .description('Choreographed sagas on Kafka and Postgres.')
    .version((JSON.parse(manifest) as { version: string }).version)
    .option('--config <file>', 'the project file (default: quadrille.config.json, here or in a folder above)')
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError('(add --help for usage)')
    .addHelpText('after', EXIT_CODES)
    .exitOverride();
  for (const entry of COMMANDS) {
    const command = program.command(entry.name).summary(entry.summary).description(entry.summary);
    if (args.includes(entry.name)) (await entry.load()).define(command);
  }
  return program;
}
