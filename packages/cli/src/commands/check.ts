import { type ParticipantDeclaration, topologyOf } from '@quadrille/core/internal/flows';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { check, DEFAULT_MAX_STATES } from '../check/check.ts';
import { declarationsFile } from '../check/declarations-file.ts';
import { serversOf } from '../check/render/asyncapi-servers.ts';
import { asyncApi } from '../check/render/asyncapi.ts';
import { mermaid } from '../check/render/mermaid.ts';
import { reportText } from '../check/render/text.ts';
import { declarationsIn } from '../check/sources.ts';
import { clusterOf, topicPrefixOf } from '../project/connections.ts';
import { CONFIG_FILE, type Project, projectOf } from '../project/project.ts';
import { EXIT, UsageError } from '../terminal/errors.ts';
import { print, printJson } from '../terminal/output.ts';
import { warnIfTooOld } from '../terminal/too-old.ts';

interface Options {
  readonly live?: boolean;
  readonly against?: string[];
  readonly strict?: boolean;
  readonly maxStates: number;
  readonly json?: boolean;
  readonly mermaid?: boolean;
  readonly asyncapi?: boolean;
  readonly declarations?: boolean;
}

const DOCUMENTS = {
  mermaid: 'a Mermaid diagram',
  asyncapi: 'an AsyncAPI 3 document',
  declarations: 'the declarations as JSON, to save for --against',
};

const EXAMPLES = `
Examples:
  quadrille check                                  the participants of ${CONFIG_FILE}
  quadrille check src/order.ts legacy.json         these modules and declarations files
  quadrille check --live                           the running system
  quadrille check src/order.ts --live --against live   what deploying one service would do
  quadrille check --declarations > released.json   save this version, and later:
  quadrille check --against released.json`;

export function define(command: Command): void {
  command
    .argument(
      '[sources...]',
      "modules that export participants, or declarations files (default: the project's)",
    )
    .option(
      '--live',
      'read the running system from Kafka; sources replace their namesakes, in the order given',
    )
    .option(
      '--against <earlier...>',
      'also find what would strand sagas begun under these sources, or "live"',
    )
    .option('--strict', 'fail on warnings too')
    .option('--max-states <number>', 'refuse a flow that needs more', positiveInteger, DEFAULT_MAX_STATES)
    .option('--json', 'print the report as JSON')
    .addHelpText('after', EXAMPLES)
    .action(async (sources: string[], options: Options) => run(projectOf(command), sources, options));
  for (const [flag, document] of Object.entries(DOCUMENTS)) {
    const others = [...Object.keys(DOCUMENTS), 'against', 'strict', 'json'].filter((other) => other !== flag);
    command.addOption(new Option(`--${flag}`, `check nothing, and print ${document}`).conflicts(others));
  }
}

async function run(project: Project, sources: readonly string[], options: Options): Promise<void> {
  const needsLive = options.live || options.against?.includes('live');
  const live = needsLive ? await (await import('../check/live.ts')).readLive(clusterOf(project)) : undefined;
  const read = async (
    paths: readonly string[],
    onLive?: boolean,
    strict?: boolean,
  ): Promise<ParticipantDeclaration[]> => {
    const given = await declarationsIn(paths, onLive, strict);
    return onLive && live ? live.replacedBy(given) : given;
  };

  const own =
    sources.length > 0 || options.live ? sources : [...project.participants, ...project.declarations];
  const isDrawing = options.mermaid === true || options.asyncapi === true;
  const declarations = await read(own, options.live, !isDrawing);
  if (declarations.length === 0) {
    throw new UsageError(
      `Name the modules that export participants, list them in ${CONFIG_FILE}, or pass --live.`,
    );
  }
  const system = topologyOf(declarations);
  if (options.declarations) return printJson(declarationsFile(system.participants));
  if (isDrawing) {
    const announced = new Map(
      options.live ? live?.announcements.flatMap(({ topics }) => Object.entries(topics)) : [],
    );
    if (options.mermaid) print(mermaid(system));
    else
      printJson(
        asyncApi(
          system,
          (event) => announced.get(event) ?? topicPrefixOf(project) + event,
          serversOf(project),
        ),
      );
    // What could be read has been shown, but a misspelt key is still an error.
    await read(own, options.live);
    return warnIfTooOld(system.participants);
  }

  const earlier = options.against?.filter((source) => source !== 'live');
  const against = earlier && (await read(earlier, options.against?.includes('live')));
  const report = check(declarations, { against, maxStates: options.maxStates, strict: options.strict });
  if (!report.ok) process.exitCode = EXIT.problems;
  if (options.json) printJson(report);
  else print(reportText(report));
}

function positiveInteger(text: string): number {
  const value = Number(text.replaceAll(/[,_]/g, ''));
  if (Number.isSafeInteger(value) && value >= 1) return value;
  throw new InvalidArgumentError('Use a whole number from 1.');
}
