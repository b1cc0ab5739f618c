import type { Sketch } from './sketch.ts';

/** Each has one mistake. `build` from ./sketch.ts makes real participants of it. */
export const BROKEN_FLOWS = {
  // Those that end in a broken guarantee.
  'undone by a refusal that completion does not wait for': {
    steps: { seat: { on: 'started', undoOn: ['meal.failed'] }, meal: { on: 'started', refuses: true } },
    complete: 'seat.done',
    cancel: ['meal.failed'],
  },
  'undone by a success': {
    steps: { seat: { on: 'started', undoOn: ['pay.done'] }, pay: { on: 'seat.done' } },
    complete: 'pay.done',
  },
  'blocked by the success of a parallel step': {
    steps: { seat: { on: 'started' }, standby: { on: 'started', undoOn: ['seat.done'] } },
    complete: 'seat.done',
  },
  'a refusal after the step that completes': {
    steps: { seat: { on: 'started' }, pay: { on: 'seat.done', refuses: true } },
    complete: 'seat.done',
    cancel: ['pay.failed'],
  },
  'a fallback for a refusal': {
    steps: {
      card: { on: 'started', refuses: true, succeeds: 'paid' },
      invoice: { on: 'card.failed', succeeds: 'paid' },
    },
    complete: 'paid',
  },
  'no undo before a refusal': {
    steps: { ticket: { on: 'started', undoOn: false }, pay: { on: 'ticket.done', refuses: true } },
    complete: 'pay.done',
    cancel: ['pay.failed'],
  },
  'no undo beside a refusal': {
    steps: { ticket: { on: 'started', undoOn: false, effect: true }, pay: { on: 'started', refuses: true } },
    complete: ['ticket.done', 'pay.done'],
    cancel: ['pay.failed'],
  },
  'undone by an event from outside': {
    steps: { seat: { on: 'started', undoOn: ['withdrawn'] } },
    complete: 'seat.done',
    cancel: ['withdrawn'],
    publishes: ['withdrawn'],
  },
  'undone through a reaction': {
    steps: { seat: { on: 'started', undoOn: ['suspected'] } },
    complete: 'seat.done',
    reactions: { fraud: { on: 'seat.done', emits: ['suspected'] } },
  },
  'a step that completes the saga itself': {
    steps: { seat: { on: 'started' }, pay: { on: 'seat.done', succeeds: 'completed' } },
    complete: 'seat.done',
  },
  'a step that listens for another ending': {
    steps: { seat: { on: 'started', cancels: 'aborted' } },
    complete: 'seat.done',
  },
  'an older saga that does not wait for a refusal': {
    version: 2,
    steps: { seat: { on: 'started' }, visa: { on: 'started', refuses: true } },
    complete: ['seat.done', 'visa.done@2'],
    cancel: ['visa.failed'],
  },

  // Those that leave a saga hanging until its deadline.
  'a refusal that nobody hears': {
    steps: { seat: { on: 'started' }, pay: { on: 'seat.done', refuses: true } },
    complete: 'pay.done',
  },
  'an undo chain that stops short': {
    steps: { seat: { on: 'started', undoOn: ['pay.failed'] }, pay: { on: 'seat.done', refuses: true } },
    complete: 'pay.done',
  },
  'an undo chain through a step that may not have run': {
    steps: { flight: { on: 'started', undoOn: ['hotel.failed'] }, hotel: { on: 'started', refuses: true } },
    complete: ['flight.done', 'hotel.done'],
    cancel: ['flight.undone'],
  },
  'a new step that older sagas wait for': {
    version: 2,
    steps: { seat: { on: 'started' }, visa: { on: 'started', since: 2 } },
    complete: ['seat.done', 'visa.done'],
  },
  'a step from now that the ending waits for': {
    steps: { seat: { on: 'started' }, visa: { on: 'seat.done', from: 'now' } },
    complete: 'visa.done',
  },
  'a retired step that the ending waits for': {
    steps: { seat: { on: 'started' }, fax: { on: 'seat.done', retired: true } },
    complete: 'fax.done',
  },
  'an event that nothing emits': {
    steps: { seat: { on: 'started' }, pay: { on: 'seat.held' } },
    complete: 'pay.done',
  },
  'steps that wait for each other': {
    steps: { seat: { on: ['started', 'pay.done'] }, pay: { on: 'seat.done' } },
    complete: 'pay.done',
  },
} satisfies Record<string, Sketch>;
