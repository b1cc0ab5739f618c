import { declarationOf, type ParticipantDeclaration } from '@quadrille/core/internal/flows';
import { ownTopics } from '@quadrille/core/internal/wire';
import { participantsIn } from '../project/participants.ts';
import { UsageError } from '../terminal/errors.ts';
import { readDeclarations } from './declarations-file.ts';

/** The participants of these modules and declarations files. If `replacing`, the last of several namesakes counts. */
export async function declarationsIn(
  sources: readonly string[],
  replacing = false,
  strict = true,
): Promise<ParticipantDeclaration[]> {
  const found = new Map<string, { declaration: ParticipantDeclaration; source: string }>();
  for (const source of sources) {
    for (const declaration of await declaredIn(source, strict)) {
      const earlier = found.get(declaration.name);
      if (earlier && !replacing && textOf(earlier.declaration) !== textOf(declaration)) {
        throw new UsageError(
          `Participant "${declaration.name}" is declared differently in ${earlier.source} and ${source}. Keep one, or compare them with --against.`,
        );
      }
      found.set(declaration.name, { declaration, source });
    }
  }
  return [...found.values()].map(({ declaration }) => declaration);
}

async function declaredIn(source: string, strict: boolean): Promise<ParticipantDeclaration[]> {
  if (/\.json$/i.test(source)) return readDeclarations(source, strict);
  // The module may use a newer @quadrille/core than this command does, so it is read as an announcement is.
  const shape = ownTopics.declarations.shape({ strict: false });
  return (await participantsIn(source)).map((definition) => shape.parse(declarationOf(definition)));
}

function textOf({ format = 1, ...rest }: ParticipantDeclaration): string {
  return JSON.stringify([format, rest]);
}
