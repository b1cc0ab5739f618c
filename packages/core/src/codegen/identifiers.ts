import { depthOf } from './paths.ts';

export interface Claim {
  readonly file: string;
  /** The names that would do, best first. */
  readonly names: readonly string[];
}

/** The generated module uses JavaScript's own. */
const RESERVED = ['Date', 'Buffer'];

/**
 * A different identifier for each claim. A name that two want goes to neither, so that a new file can
 * never make an identifier mean something else. Only a file in a subfolder gives way to one above it.
 */
export function identifiersFor<Owner extends Claim>(claims: readonly Owner[]): Map<Owner, string> {
  const taken = new Set(RESERVED);
  return new Map(
    claims.map((claim) => {
      const isFree = (name: string): boolean =>
        !taken.has(name) &&
        !claims.some(
          (other) =>
            other !== claim &&
            depthOf(other.file) <= depthOf(claim.file) &&
            other.names.slice(0, claim.names.indexOf(name) + 1).includes(name),
        );
      let identifier = claim.names.find(isFree);
      for (let number = 1; identifier === undefined || taken.has(identifier); number++)
        identifier = `${claim.names.at(-1)}${number}`;
      taken.add(identifier);
      return [claim, identifier];
    }),
  );
}
