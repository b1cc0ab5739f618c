// The same saga as a plan. The shop's own handlers serve its commands, so only the way they are asked differs.
import { type Command, command, event, type EventType, type Participant, plan } from '@quadrille/core';
import * as stock from '@shop/inventory';
import * as orders from '@shop/order';
import * as wallets from '@shop/payment';
import * as accounts from '@shop/points';
import * as events from '@shop/schemas';
import { handlerOf } from './own-handlers.ts';
import { standInFor } from './stand-in.ts';

const { orderFlow } = events;

function commandOf<Data, Done, Refusal>(
  name: string,
  trigger: EventType<Data>,
  succeeds: EventType<Done>,
  refuses: EventType<Refusal>,
): Command<Data, Done, Refusal> {
  return command(name, { asks: event<Data>(`${name}.asked`, trigger.schema), succeeds, refuses });
}

function serving(service: { readonly name: string }, served: Command): Participant {
  const { run, runMany, undo, confirm, confirmMany } = handlerOf(service);
  const standIn = standInFor(service);
  const undoing = { run: undo.run, runMany: undo.runMany };
  standIn.serve(orderFlow, served.name, {
    command: served,
    run,
    runMany,
    undo: undoing,
    confirm,
    confirmMany,
  });
  return standIn;
}

const deduct = commandOf(
  'deduct-stock',
  events.OrderCreated,
  events.InventoryDeducted,
  events.InventoryFailed,
);
const charge = commandOf(
  'charge-payment',
  events.InventoryDeducted,
  events.PaymentCharged,
  events.PaymentFailed,
);
const award = commandOf('award-points', events.PaymentCharged, events.PointsAwarded, events.PointsFailed);

export const inventory = serving(stock.inventory, deduct);
export const payment = serving(wallets.payment, charge);
export const points = serving(accounts.points, award);
export const order = standInFor(orders.order);

const { complete, cancel } = handlerOf(orders.order);
order.orchestrate(orderFlow, {
  plan: plan(orderFlow)
    .ask('deducted', deduct, ({ start }) => start)
    .ask('charged', charge, ({ deducted }) => deducted)
    .ask('awarded', award, ({ charged }) => charged),
  deadline: '1h',
  complete: { run: complete.run, runMany: complete.runMany },
  cancel: { run: cancel.run, runMany: cancel.runMany },
});
