import type { Variables } from '../shop/service-process.ts';

/** Of each service. */
export const INSTANCES = 2;
export const SESSION_TIMEOUT_MS = 3000;

/** Every wait is short, so that a fault of a few seconds outlasts it. */
export const SERVICE_SETTINGS: Variables = {
  GROUP_COMMIT: 'true',
  DATABASE_POOL_SIZE: '8',
  KAFKA_SESSION_TIMEOUT: `${SESSION_TIMEOUT_MS}ms`,
  HANDLER_TIMEOUT: '3s',
  PRUNE_AFTER: '',
};

export function gatewaySettings(seed: number): Variables {
  return {
    SANDBOX_SEED: String(seed),
    SANDBOX_RATES: 'decline=0.08,hang=0.04,lose-reply=0.04,charge-late=0.04',
  };
}
