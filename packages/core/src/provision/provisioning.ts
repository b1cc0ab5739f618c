import { migrationScript } from '../database/migrate.ts';
import type { Definition } from '../declare/definition.ts';
import { applyProvisioning } from './apply.ts';
import { incompatibilities, readingProblems } from './evolution.ts';
import { type Plan, type PlanOptions, planProvisioning } from './plan.ts';
import type { Provisioned } from './provision.ts';
import type { Servers } from './servers.ts';
import type { Warn } from './topics.ts';
import { type Missing, verifyProvisioning } from './verify.ts';

export interface PlanWithSql extends Plan {
  readonly sql: readonly { readonly participant: string; readonly script: string }[];
}

/** The topics, subjects and tables that some participants need. */
export class Provisioning {
  /** The rules by which it refuses a sender's new schema, and a reader's. They ask no server. */
  static readonly incompatibilities = incompatibilities;
  static readonly readingProblems = readingProblems;

  readonly #definitions: readonly Definition[];

  constructor(definitions: readonly Definition[]) {
    this.#definitions = definitions;
  }

  /** It asks no server. */
  async plan(options: PlanOptions): Promise<PlanWithSql> {
    const sql = await Promise.all(
      this.#definitions.map(async (each) => ({
        participant: each.name,
        script: await migrationScript(each),
      })),
    );
    return { ...planProvisioning(this.#definitions, options), sql };
  }

  apply(servers: Servers): Promise<Provisioned> {
    return applyProvisioning(this.#definitions, servers);
  }

  verify(servers: Servers, warn?: Warn): Promise<Missing[]> {
    return verifyProvisioning(this.#definitions, servers, warn);
  }
}
