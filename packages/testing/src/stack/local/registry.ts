import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { LOOPBACK, PORTS } from '../servers.ts';
import { fetchArtifact } from './maven.ts';
import { type Command, LIGHT_JVM, type Setup } from './recipe.ts';
import { buildOnce, run } from './run.ts';

// Confluent's registry is not on Maven Central. Apicurio is, and speaks the same API under this path.
export const CONFLUENT_API_PATH = '/apis/ccompat/v6';
const VERSION = '2.3.1.Final';
const NAME = `apicurio-registry-app-${VERSION}`;

const SETTINGS = [
  `http.host=${LOOPBACK}`,
  `http.port=${PORTS.registry}`,
  // In a file, and written at once: schema ids must survive a crash, or stored records become unreadable.
  'datasource.jdbc.url=jdbc:h2:file:./registry;WRITE_DELAY=0',
  'datasource.jdbc.initial-size=2',
  'datasource.jdbc.min-size=2',
];

export async function registry(setup: Setup): Promise<Command> {
  const { tools, folder, signal, tag } = setup;
  const jars = join(setup.jars, NAME);
  await buildOnce(jars, async (draft) => {
    await fetchArtifact(
      setup,
      'the schema registry (101 MB)',
      draft,
      `io.apicurio:apicurio-registry-app:${VERSION}:tar.gz:all`,
    );
    await run(tools.tar, ['-xzf', `${NAME}-all.tar.gz`, '--no-same-owner'], { cwd: draft, signal });
    await rm(join(draft, `${NAME}-all.tar.gz`));
  });
  await mkdir(folder, { recursive: true });

  const settings = SETTINGS.map((setting) => `-Dquarkus.${setting}`);
  const jar = join(jars, `${NAME}-runner.jar`);
  return {
    program: tools.java,
    args: [`-D${tag}`, ...LIGHT_JVM, '-Xms64m', '-Xmx256m', ...settings, '-jar', jar],
  };
}
