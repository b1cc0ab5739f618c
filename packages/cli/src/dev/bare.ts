// The process of a participant that has no script of its own: it gets no `deps`, and no routes but the host's.
import type { Participant } from '@quadrille/core';
import { serve } from '@quadrille/core/host';
import { exportedParticipants } from '../project/participants.ts';

const [module = '', name] = process.argv.slice(2);
const participant = (await exportedParticipants(module)).find((each) => each.name === name);
await serve(participant as Participant, { port: 0 });
