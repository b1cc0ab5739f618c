import { declarationOf, type ParticipantDeclaration } from '@quadrille/core/internal';
import { participantsIn } from '../project/participants.ts';
import { UsageError } from '../terminal/errors.ts';
import { readDeclarations } from './declarations-file.ts';

/** The participants of these modules and declarations files. */
export async function declarationsIn(sources: readonly string[]): Promise<ParticipantDeclaration[]> {
  const found = new Map<string, { declaration: ParticipantDeclaration; source: string }>();
  for (const source of sources) {
    const isFile = /\.json$/i.test(source);
    for (const declaration of isFile
      ? readDeclarations(source)
      : (await participantsIn(source)).map(declarationOf)) {
      const earlier = found.get(declaration.name);
      if (earlier && JSON.stringify(earlier.declaration) !== JSON.stringify(declaration)) {
        throw new UsageError(
          `Participant "${declaration.name}" is declared differently in ${earlier.source} and ${source}. Keep one, or compare them with --against.`,
        );
      }
      found.set(declaration.name, { declaration, source });
    }
  }
  return [...found.values()].map(({ declaration }) => declaration);
}

/** The system as it would be once `deployed` had replaced their namesakes. */
export function afterDeploying(
  running: readonly ParticipantDeclaration[],
  deployed: readonly ParticipantDeclaration[],
): ParticipantDeclaration[] {
  return [
    ...new Map([...running, ...deployed].map((participant) => [participant.name, participant])).values(),
  ];
}
