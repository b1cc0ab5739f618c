import { hash } from 'node:crypto';
import type { Queryable } from '../../../database/session.ts';
import { QuadrilleError } from '../../../errors.ts';
import type { OriginDeclaration } from '../../../kinds/origin/declaration.ts';
import type { PlanDeclaration } from '../../../kinds/plan/declaration.ts';
import { shapeOf } from '../../../kinds/plan/places.ts';
import { countRunning, readShapes, writeShapes } from '../../../store/plans.ts';

const NO_PLAN = 'choreographed';
const COMMITS = 'commits';

/** A saga ends under the plan that it began with, so a release may neither drop nor change one that has sagas. */
export async function requireSamePlans(
  database: Queryable,
  participant: string,
  { name, flow, plans, choreographed }: PlanDeclaration,
): Promise<void> {
  const declared = new Map([
    ...plans.map(({ version, steps }) => [version, hash('sha256', shapeOf(steps))] as const),
    ...choreographed.map(({ version }) => [version, NO_PLAN] as const),
  ]);
  const stored = await readShapes(database, participant, name);
  const versions = [...declared.keys(), ...stored.keys()].filter((version) => version <= flow.version);
  if (versions.every((version) => declared.get(version) === stored.get(version))) return;

  for (const { version, sagas } of await countRunning(database, participant, name)) {
    if (version > flow.version || declared.get(version) === (stored.get(version) ?? NO_PLAN)) continue;
    const remedy = declared.has(version)
      ? `has changed the plan that they began with. Put it back as it was, in "earlier", and give the new one a new flow version`
      : `no longer declares that version. List it in "earlier" until they finish`;
    const commits =
      'has dropped the "commit" that they began with. Let them finish before the flow gets a plan';
    throw stranded(participant, name, version, sagas, stored.get(version) === COMMITS ? commits : remedy);
  }
  await writeShapes(database, participant, name, declared);
}

/** The same for an origin with no plan, which can neither finish a plan's sagas nor gain or lose `commit` under any. */
export async function requireSameCommit(
  database: Queryable,
  participant: string,
  { name, flow, commit }: OriginDeclaration,
): Promise<void> {
  const shapeAt = (version: number): string => (version >= (commit?.since ?? Infinity) ? COMMITS : NO_PLAN);
  const stored = await readShapes(database, participant, name);
  const versions = [flow.version, commit?.since ?? 1, ...stored.keys()].filter(
    (each) => each <= flow.version,
  );
  if (versions.every((version) => shapeAt(version) === (stored.get(version) ?? NO_PLAN))) return;

  for (const { version, sagas } of await countRunning(database, participant, name)) {
    const began = stored.get(version) ?? NO_PLAN;
    if (version > flow.version || began === shapeAt(version)) continue;
    const remedy =
      began === NO_PLAN
        ? `has added "commit" under them. Raise the flow's version, and give that as "commit.since"`
        : began === COMMITS
          ? `has dropped the "commit" that they began with. Keep it, with its "since", until they finish`
          : 'has dropped the plan that they began with. Keep "orchestrate" until they finish';
    throw stranded(participant, name, version, sagas, remedy);
  }
  await writeShapes(
    database,
    participant,
    name,
    new Map(versions.map((version) => [version, shapeAt(version)])),
  );
}

function stranded(participant: string, flow: string, version: number, sagas: number, remedy: string): Error {
  return new QuadrilleError(
    'UNDECLARED_STEP',
    `Flow "${flow}" has unfinished sagas of version ${version} (${sagas}), and "${participant}" ${remedy}.`,
  );
}
