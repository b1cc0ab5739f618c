import { serve } from '@quadrille/core/host';
import { z } from 'zod';
import { httpGateway } from './gateway.ts';
import { payment } from './participant.ts';
import { routes } from './routes.ts';

await serve(payment, {
  port: 4103,
  groupCommit: true,
  settings: {
    GATEWAY_URL: z.url({ protocol: /^https?$/ }).default('http://127.0.0.1:4105'),
    GATEWAY_TOKEN: z.string().optional(),
  },
  deps: (settings) => ({ gateway: httpGateway(settings.GATEWAY_URL, settings.GATEWAY_TOKEN) }),
  routes,
});
