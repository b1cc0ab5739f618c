import { realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { messageOf, QuadrilleError } from '../errors.ts';
import { isTransportChoice } from '../transport/choice.ts';
import type { TransportChoice } from '../transport/options.ts';

/** The transport that `KAFKA_TRANSPORT` names. The package is the program's dependency, so it is sought from `main`. */
export async function chosenTransport(specifier: string, main = process.argv[1]): Promise<TransportChoice> {
  let exported: unknown[];
  try {
    const path = createRequire(fileOf(main)).resolve(specifier);
    exported = Object.values((await import(pathToFileURL(path).href)) as object);
  } catch (cause) {
    const reason = messageOf(cause).split('\n')[0];
    throw invalid(`cannot be loaded: ${reason}. Install it as a dependency of this service.`);
  }
  const choice = exported.find(isTransportChoice);
  if (!choice) throw invalid('exports no transport. Name one such as @quadrille/platformatic.');
  return choice;
}

/** A program may have been started through a link, or by a name that is no file's. */
function fileOf(main = 'main'): string {
  try {
    return realpathSync(main);
  } catch {
    return resolve(main);
  }
}

function invalid(problem: string): QuadrilleError {
  return new QuadrilleError('INVALID_CONFIGURATION', `KAFKA_TRANSPORT names a package that ${problem}`);
}
