import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { QuadrilleError, Unavailable } from '../errors.ts';
import { type RegistryClient, RegistryRefusal } from '../wire/registry-client.ts';
import { findId } from '../wire/registry.ts';
import { incompatibilities, type Version } from './evolution.ts';
import type { PlannedSubject } from './plan.ts';

const ATTEMPTS = 5;

const rule = z.object({ compatibilityLevel: z.string().nullish() });
const stored = z.object({ version: z.number(), schema: z.string() });

/** How the registry differs from the plan. */
export interface SubjectGap extends PlannedSubject {
  readonly lacksRule: boolean;
  readonly unregistered: readonly string[];
  /** Why the unregistered schemas cannot be added. */
  readonly problems: readonly string[];
}

/** Only reads. Subjects that are as planned are left out. */
export async function subjectGaps(
  client: RegistryClient,
  subjects: readonly PlannedSubject[],
): Promise<SubjectGap[]> {
  const gaps: SubjectGap[] = [];
  for (const planned of subjects) {
    const gap = await gapOf(client, planned);
    if (gap.lacksRule || gap.unregistered.length > 0) gaps.push(gap);
  }
  return gaps;
}

export function refuseIncompatible(gaps: readonly SubjectGap[]): void {
  const lines = gaps.flatMap(({ subject, problems }) =>
    problems.map((problem) => `  ${subject}: ${problem}`),
  );
  if (lines.length === 0) return;
  throw new QuadrilleError(
    'INCOMPATIBLE_SCHEMA',
    `Old and new services could not read each other's events:\n${lines.join('\n')}`,
  );
}

export async function closeGap(client: RegistryClient, first: SubjectGap): Promise<void> {
  for (let attempt = 1, gap = first; ; attempt++) {
    try {
      return await write(client, gap);
    } catch (error) {
      if (!(error instanceof Unavailable)) throw error;
      if (attempt === ATTEMPTS) {
        if (!(error instanceof RegistryRefusal)) throw error;
        throw new QuadrilleError('INCOMPATIBLE_SCHEMA', `"${gap.subject}" was refused. ${error.message}`);
      }
    }
    // A registry can fail one of two writers that race. See what the other has left to do.
    await sleep(Math.random() * 100 * attempt);
    gap = await gapOf(client, gap);
    refuseIncompatible([gap]);
  }
}

/** The rule goes first, so that the registry itself judges between two schemas that race. */
async function write(client: RegistryClient, { subject, compatibility, ...gap }: SubjectGap): Promise<void> {
  const answers = [];
  if (gap.lacksRule) {
    answers.push(
      await client.find(
        (api) => api.Subject.updateConfig,
        { subject, body: { compatibility } },
        z.object({}),
      ),
    );
  }
  for (const schema of gap.unregistered) {
    answers.push(
      await client.find(
        (api) => api.Subject.register,
        { subject, body: { schema } },
        z.object({ id: z.number() }),
      ),
    );
  }
  if (answers.includes(undefined))
    throw new Unavailable(`The schema registry would not create "${subject}".`);
}

async function gapOf(client: RegistryClient, planned: PlannedSubject): Promise<SubjectGap> {
  const { subject } = planned;
  const current = await client.find((api) => api.Subject.config, { subject, defaultToGlobal: true }, rule);
  const unregistered: string[] = [];
  for (const schema of planned.schemas) {
    if ((await findId(client, subject, schema)) === undefined) unregistered.push(schema);
  }
  const versions = unregistered.length > 0 ? await versionsOf(client, subject) : [];
  const problems = unregistered.flatMap((schema, index) => {
    const siblings = unregistered
      .slice(0, index)
      .map((other) => ({ label: "another participant's", schema: other }));
    return incompatibilities(schema, [...siblings, ...versions]);
  });
  return {
    ...planned,
    lacksRule: current?.compatibilityLevel !== planned.compatibility,
    unregistered,
    problems,
  };
}

async function versionsOf(client: RegistryClient, subject: string): Promise<Version[]> {
  const latest = await client.find((api) => api.Subject.latestVersion, { subject }, stored);
  const versions: Version[] = [];
  for (let version = 1; version <= (latest?.version ?? 0); version++) {
    // A deleted version leaves a gap in the numbers.
    const found = await client.find((api) => api.Subject.version, { subject, version }, stored);
    if (found) versions.push({ label: `version ${version}`, schema: found.schema });
  }
  return versions;
}
