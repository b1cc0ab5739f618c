import { serve } from '@quadrille/core/host';
import { routes } from '@shop/order/routes';
import { order } from './next-order.ts';

await serve(order, { port: 4108, groupCommit: true, routes });
