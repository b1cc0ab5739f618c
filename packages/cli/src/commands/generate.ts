import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, relative } from 'node:path';
import type { Command } from 'commander';
import { generate } from '../generate/generate.ts';
import { CONFIG_FILE, projectOf } from '../project/project.ts';
import { EXIT, UsageError } from '../terminal/errors.ts';
import { count, inform, print } from '../terminal/output.ts';

export function define(command: Command): void {
  command
    .option('--check', 'write nothing, and exit 1 if the generated module is out of date')
    .action(({ check }: { check?: boolean }) => {
      const { schemas } = projectOf(command);
      if (!schemas) {
        throw new UsageError(
          `Add "schemas": { "folder": "schemas", "generated": "src/events.generated.ts" } to ${CONFIG_FILE}.`,
        );
      }
      if (!existsSync(schemas.folder)) {
        throw new UsageError(
          `There is no folder ${schemas.folder}. Check "schemas.folder" in ${CONFIG_FILE}.`,
        );
      }
      const { source, events, warnings } = generate(schemas.folder, schemas.bigint);
      for (const warning of warnings) inform(`warning: ${warning}`);

      const name = relative(process.cwd(), schemas.generated);
      if (holds(schemas.generated, source)) {
        print(`${name} is up to date (${count(events, 'event')}).`);
      } else if (check) {
        inform(`${name} does not match the schemas. Run "quadrille generate", and commit the result.`);
        process.exitCode = EXIT.problems;
      } else {
        mkdirSync(dirname(schemas.generated), { recursive: true });
        writeFileSync(schemas.generated, source);
        print(`Wrote ${name} (${count(events, 'event')}).`);
      }
    });
}

/** Git on Windows checks the file out with other line endings. */
function holds(file: string, source: string): boolean {
  return existsSync(file) && new TextDecoder().decode(readFileSync(file)).replaceAll('\r\n', '\n') === source;
}
