import type { World } from './program.ts';

/** For `quadrille replay --setup`. */
export const deps: World = { trouble: false, bank: { asked: {}, charges: [], refunds: {} } };
