// A desk whose reactions begin, cancel and resolve its sagas.
import { event, participant } from '@quadrille/core';
import { Approved, Opened, Rejected, saleFlow } from './till.ts';

const signal = (name: string) => event<object>(name, { type: 'record', name, fields: [] });
export const [Signed, Recalled, Reordered] = [signal('signed'), signal('recalled'), signal('reordered')];

export const desk = participant('desk', { publishes: [Signed, Recalled, Reordered] });
export const sale = desk.origin(saleFlow, {
  complete: { on: Approved, run: () => ({}) },
  cancel: { on: [Rejected], deadline: '1h', run: ({ reason }) => ({ reason }) },
});
export const approval = desk.step(saleFlow, 'approve', {
  on: Opened,
  succeeds: Approved,
  refuses: Rejected,
  run: ({ wait }) => wait(),
});
desk.reaction('sign', {
  on: Signed,
  run: ({ resolve, sagaId }) => resolve(approval, sagaId, ({ succeed }) => succeed({})),
});
desk.reaction('recall', { on: Recalled, run: ({ cancel, sagaId }) => cancel(sale, sagaId, 'Recalled.') });
desk.reaction('reorder', {
  on: Reordered,
  run: ({ begin, sagaId }) => begin(sale, `${sagaId}-again`, { quantity: 2 }),
});
