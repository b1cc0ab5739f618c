import { flow } from '@quadrille/core';
import { orderFlow } from '@shop/schemas';

/** In a real change, `version: 2` is an edit to the shared flow. Other services need no new release for it. */
export const nextOrderFlow = flow(orderFlow.name, { ...orderFlow, version: 2 });
