import type { ReactNode } from 'react';
import type { Repair } from '../api.ts';
import { number } from '../format.ts';
import { linkTo } from '../route.ts';
import type { Tone } from './basics.tsx';

export type Outcome = keyof Repair['outcomes'];

/** In the order in which they are shown: the final ones first. */
export const OUTCOMES: Record<Outcome, { words: string; tone: Tone; meaning: string }> = {
  mended: { words: 'mended', tone: 'good', meaning: 'It was redriven, and its work was done.' },
  discarded: { words: 'discarded', tone: 'quiet', meaning: 'Its service has given it up for good.' },
  'failed-again': { words: 'failed again', tone: 'bad', meaning: 'It was redriven, and did not work.' },
  'too-late': {
    words: 'too late',
    tone: 'warn',
    meaning: 'Its saga had been cancelled or had moved on, so this repair did nothing.',
  },
  superseded: {
    words: 'settled by another repair',
    tone: 'warn',
    meaning: 'Something else settled it first, so this repair did nothing.',
  },
  refused: {
    words: 'refused, and left open',
    tone: 'bad',
    meaning: 'Its saga may need it in order to end. Redrive or resolve it.',
  },
  stopped: {
    words: 'stopped',
    tone: 'quiet',
    meaning: 'The repair was stopped before its command was sent.',
  },
  unknown: { words: 'unknown', tone: 'warn', meaning: 'The console has no record of what became of it.' },
  retrying: {
    words: 'failed again, still retrying',
    tone: 'bad',
    meaning: 'It has failed since it was redriven, and its service keeps trying.',
  },
  running: { words: 'running', tone: 'busy', meaning: 'Its service has taken it up, and has no result yet.' },
  queued: {
    words: 'queued',
    tone: 'busy',
    meaning: 'Its command waits in Kafka, and takes effect whenever its service reads it.',
  },
  unsent: { words: 'not sent yet', tone: 'quiet', meaning: 'Its command has not been sent.' },
};

export function outcomesIn({ outcomes }: Repair): Outcome[] {
  return (Object.keys(OUTCOMES) as Outcome[]).filter((outcome) => outcomes[outcome] > 0);
}

/** Each count leads to its dead letters. */
export function OutcomeCounts({ repair, chosen }: { repair: Repair; chosen?: string }): ReactNode {
  const { id, outcomes } = repair;
  const present = outcomesIn(repair);
  return (
    <div className="outcomes">
      <div className="bar" aria-hidden="true">
        {present.map((outcome) => (
          <span
            key={outcome}
            className={outcome === 'unsent' ? undefined : OUTCOMES[outcome].tone}
            style={{ flexGrow: outcomes[outcome] }}
          />
        ))}
      </div>
      <p>
        {present.map((outcome) => (
          <a
            key={outcome}
            className={OUTCOMES[outcome].tone}
            href={linkTo('repairs', { id: String(id), outcome })}
            title={OUTCOMES[outcome].meaning}
            aria-current={outcome === chosen}
          >
            {number(outcomes[outcome])} {OUTCOMES[outcome].words}
          </a>
        ))}
      </p>
    </div>
  );
}
