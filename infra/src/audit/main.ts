import { duration as durationShape } from '@quadrille/core/host';
import { milliseconds } from '@quadrille/core/internal/text';
import { Stack } from '@quadrille/testing';
import { Command, InvalidArgumentError, Option } from 'commander';
import { runCommand } from '../shop/run-command.ts';
import { byService, DATABASES } from '../shop/services.ts';
import { type StackFlags, stackOptions, withStackFlags } from '../stack/options.ts';
import { auditShop } from './audit.ts';
import { describeAudit, passes } from './report.ts';

interface Flags extends StackFlags {
  readonly grace: number;
  readonly wait: number;
  readonly json?: boolean;
}

function toMilliseconds(text: string): number {
  const { data } = durationShape.safeParse(text);
  if (data) return milliseconds(data);
  throw new InvalidArgumentError('Write a number and a unit, such as 0s, 30s or 5m.');
}

async function audit(flags: Flags): Promise<void> {
  const given = byService((service) => process.env[`DATABASE_URL_${service.toUpperCase()}`]?.trim() ?? '');
  const stack = Object.values(given).every(Boolean) ? undefined : await Stack.find(stackOptions(flags));
  const databases = byService((service) => given[service] || (stack?.databaseUrl(DATABASES[service]) ?? ''));
  const result = await auditShop(databases, { graceMs: flags.grace, waitMs: flags.wait });
  console.log(flags.json ? JSON.stringify(result) : describeAudit(result));
  if (!passes(result)) process.exitCode = 1;
}

const duration = (flags: string, description: string, preset: string): Option =>
  new Option(flags, description).argParser(toMilliseconds).default(toMilliseconds(preset), preset);

await runCommand(
  withStackFlags(new Command('audit-shop'))
    .description("Reconciles the shop's databases and the gateway's books; exits 1 if they disagree")
    .addOption(
      duration('--grace <duration>', 'how long an order may stay unsettled before it is stuck', '2m'),
    )
    .addOption(duration('--wait <duration>', 'while orders are in flight, audit again for this long', '5s'))
    .option('--json', 'print the result as one line of JSON')
    .action(audit),
);
