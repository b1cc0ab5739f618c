import { serve } from '@quadrille/core/host';
import { inventory } from './participant.ts';
import { routes } from './routes.ts';

await serve(inventory, { port: 4102, groupCommit: true, routes });
