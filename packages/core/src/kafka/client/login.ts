import type { Mechanism, SASLOptions } from 'kafkajs';
import { messageOf } from '../../errors.ts';
import type { KafkaOptions } from '../../transport/options.ts';
import { bearerRequest } from './kafkajs.ts';

type TokenLogin = Extract<KafkaOptions['sasl'], { mechanism: 'oauthbearer' }>;

const LENGTH_BYTES = 4;

/** A broker refuses a token by answering with its reason, which kafkajs's own login takes for a welcome. */
const VERDICT = {
  decode: (answer: Buffer) => answer.subarray(LENGTH_BYTES),
  parse(reason: Buffer): void {
    if (reason.length > 0) throw new Error(`it refused the OAUTHBEARER token: ${reason.toString()}`);
  },
};

/** How one connection logs in. */
export function loginFor(sasl: KafkaOptions['sasl']): SASLOptions | Mechanism | undefined {
  if (!sasl) return undefined;
  // A copy, since kafkajs writes to what it is given.
  if (sasl.mechanism !== 'oauthbearer') return { ...sasl } as SASLOptions;
  return {
    mechanism: sasl.mechanism,
    authenticationProvider: ({ saslAuthenticate }) => ({
      async authenticate() {
        const request = await bearerRequest(await tokenOf(sasl), sasl.extensions);
        await saslAuthenticate({ request, response: VERDICT });
      },
    }),
  };
}

async function tokenOf(login: TokenLogin): Promise<string> {
  try {
    const token: unknown = await login.token();
    if (typeof token === 'string' && /^[!-~]+$/.test(token)) return token;
    throw new Error(
      'The provider must give the token alone, as a string that is not empty and has no spaces.',
    );
  } catch (cause) {
    throw new Error(`there is no OAUTHBEARER token to log in with: ${messageOf(cause)}`, { cause });
  }
}
