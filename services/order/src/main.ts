import { serve } from '@quadrille/core/host';
import { order } from './participant.ts';
import { routes } from './routes.ts';

await serve(order, { port: 4101, groupCommit: true, routes });
