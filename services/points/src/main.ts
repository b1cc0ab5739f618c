import { serve } from '@quadrille/core/host';
import { points } from './participant.ts';
import { routes } from './routes.ts';

await serve(points, { port: 4104, groupCommit: true, routes });
