import { count, safe } from '../../terminal/output.ts';
import { isError } from '../check.ts';
import type { Finding, FlowSummary, Move, Report, Trace } from '../finding.ts';

const GUARANTEES = {
  G3: 'an undo takes effect at most once, only where its step did, and blocks a step that has yet to run',
  G4: 'a saga ends once: completed with nothing undone, or cancelled with every step that ran undone',
  G8: 'a plan unwinds in reverse order',
  G9: 'once the pivot has taken effect, nothing is undone and the saga can only complete',
};

const ACTIONS: Partial<Record<string, string>> = {
  succeed: 'succeeds',
  refuse: 'refuses',
  wait: 'runs and waits',
  call: 'runs and calls out',
  remember: 'notes it',
  block: 'is blocked, having yet to run',
  abandon: 'gives up, and is blocked',
  reverse: 'begins to reverse its call',
  undo: 'is undone',
  confirm: 'is confirmed',
  commit: 'gives the go-ahead',
  release: 'can cancel again',
  complete: 'completes the saga',
  cancel: 'cancels the saga',
};

export function reportText({ ok, flows, findings }: Report): string {
  const errors = findings.filter(isError).length;
  const tally = `${count(errors, 'error')}, ${count(findings.length - errors, 'warning')}`;
  const paragraphs = [
    ...findings.map(findingLines),
    ...flows.map((flow) => flowLines(flow, findings)),
    ...(flows.length === 0 ? [['No flow is declared, so there was no saga to explore.']] : []),
    [`${ok ? 'Passed' : 'Failed'}: ${tally}.`],
  ];
  return paragraphs.map((lines) => lines.map(safe).join('\n')).join('\n\n');
}

function flowLines(
  { name, steps, versions, states, proved, hasPlan, hasPivot }: FlowSummary,
  findings: readonly Finding[],
): string[] {
  const heading = `Flow "${name}" (${count(steps, 'step')}, version ${versions.join(' and ')})`;
  if (!proved) return [`${heading}: not proved.`];
  const exceptions = findings
    .filter(({ flow, breaks }) => flow === name && breaks)
    .map(({ subject }) => subject);
  const except =
    exceptions.length > 0 ? ` (except for ${[...new Set(exceptions)].join(', ')}, as warned)` : '';
  return [
    `${heading}: proved in ${count(states, 'state')}.`,
    ...(hasPlan
      ? ['  Each when() was tried both ways, and each each() with none, one and two branches.']
      : []),
    '  For every order of delivery, redelivery, refusal and moment of cancelling:',
    `  - ${GUARANTEES.G3};`,
    ...(hasPlan ? [`  - ${GUARANTEES.G8};`] : []),
    ...(hasPivot ? [`  - ${GUARANTEES.G9};`] : []),
    `  - ${GUARANTEES.G4}${except}.`,
  ];
}

function findingLines({ severity, rule, flow, message, remedy, breaks, trace }: Finding): string[] {
  const lines = [`${severity}: ${message} [${rule}]`];
  if (trace) {
    const ending = breaks
      ? `This breaks the promise that ${GUARANTEES[breaks]}.`
      : 'Nothing more happens until the deadline.';
    lines.push(
      `  ${trace.shortest ? 'The shortest' : 'A'} sequence, once a saga of "${flow}" has begun${settingOf(trace)}:`,
      ...trace.moves.map((move, index) => `  ${String(index + 1).padStart(3)}. ${narrate(move)}`),
      `  ${ending}`,
    );
  }
  return [...lines, `  Remedy: ${remedy}`];
}

function settingOf({ flowVersion, absent, beforeRetirement }: Trace): string {
  return [
    ` under version ${flowVersion}`,
    ...absent.map(({ participant, handler }) => `before ${participant}/${handler} first started`),
    ...(beforeRetirement ? ['before any handler was retired'] : []),
  ].join(', ');
}

export function narrate(move: Move): string {
  const who = move.handler === undefined ? move.participant : `${move.participant}/${move.handler}`;
  if (move.kind === 'publish') {
    return `${who} ${move.event === undefined ? '' : `gets ${move.event} and `}publishes ${move.emits}`;
  }
  const result = `${ACTIONS[move.action] ?? move.action}${move.emits ? ` → ${move.emits}` : ''}`;
  switch (move.kind) {
    case 'deliver':
      return `${who} gets ${move.event} and ${result}`;
    case 'verdict':
      return `${who} gets its answer and ${result}`;
    case 'not-called':
      return `${who} finds that its call never landed, ${result}`;
    case 'reversed':
      return `${who} has reversed its call and ${result}`;
    case 'resume':
      return `${who} acts on what it noted and ${result}`;
    case 'deadline':
      return `the deadline passes, or someone asks, and ${who} ${result}`;
  }
}
