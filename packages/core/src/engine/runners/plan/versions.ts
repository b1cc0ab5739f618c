import { hash } from 'node:crypto';
import type { Queryable } from '../../../database/session.ts';
import { QuadrilleError } from '../../../errors.ts';
import type { PlanDeclaration } from '../../../kinds/plan/declaration.ts';
import { shapeOf } from '../../../kinds/plan/places.ts';
import { countRunning, readShapes, writeShapes } from '../../../store/plans.ts';

const NO_PLAN = 'choreographed';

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
    throw new QuadrilleError(
      'UNDECLARED_STEP',
      `Flow "${name}" has unfinished sagas of version ${version} (${sagas}), and "${participant}" ${remedy}.`,
    );
  }
  await writeShapes(database, participant, name, declared);
}
