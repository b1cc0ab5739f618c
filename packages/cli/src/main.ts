import { run } from './program.ts';
import { exitCleanly } from './terminal/cleanup.ts';

// `quadrille tail | head` closes the pipe when it has enough. That is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  exitCleanly();
});

await run(process.argv.slice(2));
