import { QuadrilleError } from '@quadrille/core';
import { isLoopback } from '@quadrille/core/internal/host';

interface Tokens {
  readonly token?: string;
  readonly readOnlyToken?: string;
}

/** Refuses settings that would let in more than they seem to. An empty token counts as none. */
export function checkedTokens(host: string, given: Tokens): Tokens & { token: string | undefined } {
  const [token, readOnlyToken] = [given.token || undefined, given.readOnlyToken || undefined];
  if (!isLoopback(host) && !token) refuse(`The host ${host} lets other machines connect. Set a token too.`);
  if (readOnlyToken === undefined) return { token };
  if (!token)
    refuse(
      'With only a read-only token, anyone on this machine could make repairs. Set API_TOKEN ("token") too.',
    );
  if (readOnlyToken === token)
    refuse(
      'The read-only token is the same as API_TOKEN ("token"), so it could make repairs. Choose another.',
    );
  if (!/^[!-~]+$/.test(readOnlyToken))
    refuse('The read-only token must be ASCII with no spaces, so that a header can carry it.');
  return { token, readOnlyToken };
}

function refuse(message: string): never {
  throw new QuadrilleError('INVALID_CONFIGURATION', message);
}
