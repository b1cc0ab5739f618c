// A flow none of whose events has a schema file.
import { event, flow, participant } from '@quadrille/core';

export const visitFlow = flow('visit', {
  version: 1,
  starts: event('visit.asked'),
  completes: event('visit.made'),
  cancels: event('visit.called-off', 'reason'),
});
const Admitted = event('guest.admitted');
const Refused = event('guest.refused', 'reason');

export const doorman = participant('doorman');

doorman.step(visitFlow, 'admit', {
  on: visitFlow.starts,
  succeeds: Admitted,
  refuses: Refused,
  run: ({ sagaId, succeed, refuse }) =>
    sagaId === 'friend' ? succeed({}) : refuse({ reason: 'Not listed.' }),
  undo: { emits: event('guest.shown-out'), run: () => ({}) },
});

export const visit = doorman.origin(visitFlow, {
  complete: { on: Admitted, run: () => ({}) },
  cancel: { on: [Refused], deadline: '1h', run: ({ reason }) => ({ reason }) },
});
