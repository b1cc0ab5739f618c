import pg from 'pg';
import { messageOf, QuadrilleError } from '../errors.ts';

/** The driver also takes a socket's path, and with no URL it reads the PG variables. */
const START = /^([a-z][a-z\d+.-]*:\/\/|socket:|\/|$)/i;
/** An @ after the host's place, which only the value of a query parameter may have. */
const PASSWORD_CUT_SHORT = /^[^/]*\/\/[^/?#@]*(\/[^?]*|#.*|\?[^=]*)@/;

/** Refuses a URL that would otherwise look like a server that is down. The error never shows the password. */
export function checkedUrl(text: string | undefined): string {
  const url = text?.trim() ?? '';
  const problem = problemWith(url);
  if (!problem) return url;
  throw new QuadrilleError(
    'INVALID_CONFIGURATION',
    `The database's URL cannot be used: ${problem}. Write postgres://user:password@host:5432/name, and percent-encode any # / ? or % in the password.`,
  );
}

function problemWith(url: string): string | undefined {
  if (!START.test(url)) return 'it does not start with postgres://';
  if (PASSWORD_CUT_SHORT.test(url)) return 'a sign in its password ends the address early';
  try {
    // Making a client parses the URL and reads the certificates that it names, and connects to nothing.
    new pg.Client({ connectionString: url });
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}
