import { writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { realpathSync } from 'node:fs';
import type { Download } from './recipe.ts';
import { run } from './run.ts';

const PLUGIN = 'org.apache.maven.plugins:maven-dependency-plugin:3.11.0';
const REMINDER_MS = 10_000;

/** Two Mavens that fetch the same plugin at once can corrupt the local repository. */
let queue: Promise<unknown> = Promise.resolve();

/** Downloads go through Maven, so that the user's mirror and proxy settings hold. */
function maven(setup: Download, what: string, folder: string, args: readonly string[]): Promise<void> {
  const { tools, signal, progress } = setup;
  const done = queue.then(async () => {
    signal.throwIfAborted();
    progress(`Downloading ${what} with Maven, on first use only`);
    const began = Date.now();
    const reminder = setInterval(
      () => progress(`  still downloading (${Math.round((Date.now() - began) / 1000)} s)`),
      REMINDER_MS,
    );
    const env = { JAVA_HOME: dirname(dirname(realpathSync(tools.java))), ...process.env };
    try {
      await run(tools.mvn, ['--batch-mode', '--quiet', ...args, '-DoutputDirectory=.'], {
        cwd: folder,
        env,
        signal,
      });
    } finally {
      clearInterval(reminder);
    }
  });
  queue = done.catch(() => {});
  return done;
}

/** Copies one file, named `group:artifact:version:type:classifier`, into the folder. */
export function fetchArtifact(
  setup: Download,
  what: string,
  folder: string,
  artifact: string,
): Promise<void> {
  return maven(setup, what, folder, [`${PLUGIN}:copy`, `-Dartifact=${artifact}`]);
}

/** Copies jars, named `group:artifact:version`, and all that they need into the folder. */
export async function fetchJars(
  setup: Download,
  what: string,
  folder: string,
  jars: readonly string[],
): Promise<void> {
  const coordinates = (jar: string): string => {
    const [group, artifact, version] = jar.split(':');
    return `<groupId>${group}</groupId><artifactId>${artifact}</artifactId><version>${version}</version>`;
  };
  const dependencies = jars.map((jar) => `<dependency>${coordinates(jar)}</dependency>`).join('');
  await writeFile(
    join(folder, 'pom.xml'),
    `<project><modelVersion>4.0.0</modelVersion>${coordinates('quadrille:stack:1')}<dependencies>${dependencies}</dependencies></project>`,
  );
  await maven(setup, what, folder, [`${PLUGIN}:copy-dependencies`]);
}
