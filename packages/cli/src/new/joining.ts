import { type System, triggersOf } from '../check/system.ts';
import { UsageError } from '../terminal/errors.ts';
import { type CopiedEvents, copyEvents, withNoData, withReason } from './contract.ts';
import type { Role } from './role.ts';
import type { Blueprint } from './scaffold.ts';

/** The part of a blueprint that depends on the role. */
interface Part {
  readonly template: string;
  readonly advice: string;
  readonly values: Readonly<Record<string, string>> & { readonly contract: string };
}

/** How the names of the events that it brings end. */
const OWN_EVENTS: Record<Role['does'], readonly string[]> = {
  follow: ['done', 'undone'],
  offer: ['requested', 'done', 'refused', 'undo', 'undone'],
  serve: [],
};

/** A package with one step in a flow that exists. `others` are the files that declare its other participants. */
export function joining(name: string, system: System, role: Role, others: readonly string[]): Blueprint {
  requireFree(name, system, role);
  const { flow } = role;
  const { schemas, written } = copyEvents(system, [
    flow.starts,
    flow.completes,
    flow.cancels,
    ...eventsOf(role),
  ]);
  const { template, advice, values } = partFor(name, role, written);
  const [starts, completes, cancels] = [written(flow.starts), written(flow.completes), written(flow.cancels)];
  const code = [starts.code, completes.code, cancels.code, values.contract].join();
  const functions = [...['command', 'event'].filter((each) => code.includes(`${each}(`)), 'flow'];
  const imports = [`import { ${functions.join(', ')} } from '@quadrille/core';`];
  if (schemas.size > 0) imports.push("import * as events from './events.generated.ts';");
  return {
    templates: ['joining', template],
    schemas,
    others,
    advice,
    values: {
      ...values,
      advice,
      imports: imports.join('\n'),
      flow: plainName(flow.name),
      flowConstant: constantFor(flow.name, 'Flow'),
      version: String(flow.version),
      starts: starts.code,
      completes: completes.code,
      cancels: cancels.code,
      cancelsData: cancels.sample,
    },
  };
}

/** Its own events are named after it, and must not land on a topic that is in use. */
function requireFree(name: string, { participants, handlers, emitters }: System, role: Role): void {
  const taken = (what: string): UsageError =>
    new UsageError(`This project has ${what} already. Choose another name.`);
  if (participants.some((participant) => participant.name === name)) throw taken(`a participant "${name}"`);
  if (role.does === 'offer' && handlers.some(({ serves }) => serves === name))
    throw taken(`a command "${name}"`);
  const inUse = new Set([...emitters.keys(), ...handlers.flatMap(triggersOf)]);
  const clash = OWN_EVENTS[role.does].map((ending) => `${name}.${ending}`).find((event) => inUse.has(event));
  if (clash) throw taken(`an event "${clash}"`);
}

function eventsOf(role: Role): string[] {
  if (role.does === 'follow') return [role.trigger];
  return role.does === 'serve'
    ? [role.command.asks, role.command.succeeds, role.command.refuses ?? []].flat()
    : [];
}

function partFor(name: string, role: Role, written: CopiedEvents['written']): Part {
  if (role.does === 'follow') {
    const { code, sample } = written(role.trigger);
    const contract = [
      `export const Trigger = ${code};`,
      `export const Done = ${withNoData(`${name}.done`).code};`,
      `export const Undone = ${withNoData(`${name}.undone`).code};`,
    ];
    return {
      template: 'step',
      advice: `Its step follows ${role.trigger}, and no other service has to change. To let it refuse, or have the ending wait for it, raise the flow's version and give the step "since" in place of "from".`,
      values: { contract: contract.join('\n'), triggerData: sample },
    };
  }
  const asked = role.does === 'serve' ? role : undefined;
  const command = plainName(asked?.command.name ?? name);
  const commandConstant = constantFor(command, 'Command');
  const asks = asked ? written(asked.command.asks) : withNoData(`${name}.requested`);
  const succeeds = asked ? written(asked.command.succeeds) : withNoData(`${name}.done`);
  const refuses = asked
    ? asked.command.refuses && written(asked.command.refuses)
    : withReason(`${name}.refused`);
  const events = Object.entries({ asks, succeeds, refuses }).map(([key, each]) =>
    each ? `  ${key}: ${each.code},\n` : '',
  );
  return {
    template: asked?.phase ? 'final-command' : 'command',
    advice: asked
      ? `It serves the plan's command "${command}". Deploy it before the plan that asks for it.`
      : `It serves a new command, "${command}", which is in src/flow.ts. Share that with the origin, and ask it in a new version of the plan. Until then "check" warns that it never runs.`,
    values: {
      contract: `export const ${commandConstant} = command('${command}', {\n${events.join('')}});`,
      command,
      commandConstant,
      phase: asked?.phase ?? '',
      triggerData: asks.sample,
      successData: succeeds.sample,
    },
  };
}

/** A declarations file can hold any text as a name, and this one is written into code. */
function plainName(name: string): string {
  if (/^[a-z\d][\w.-]*$/i.test(name)) return name;
  throw new UsageError(
    `${JSON.stringify(name)} is not a valid name. Mend the declarations file that has it.`,
  );
}

/** `reserve-stock` gives `reserveStockCommand`. The ending keeps it from being a keyword. */
function constantFor(name: string, ending: string): string {
  return name.replaceAll(/\W+(\w?)/g, (_, next: string) => next.toUpperCase()).replace(/^\d/, '_$&') + ending;
}
