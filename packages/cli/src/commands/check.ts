import { declarationOf } from '@quadrille/core/internal';
import type { Command } from 'commander';
import { loadParticipants } from '../project/participants.ts';
import { projectOf } from '../project/project.ts';
import { printJson } from '../terminal/output.ts';

export function define(command: Command): void {
  command
    .argument('[sources...]', "modules that export participants (default: the project file's)")
    .requiredOption('--declarations', 'print the declarations as JSON')
    .action(async (sources: string[]) => {
      const participants = await loadParticipants(projectOf(command), sources);
      printJson({ participants: participants.map(declarationOf) });
    });
}
