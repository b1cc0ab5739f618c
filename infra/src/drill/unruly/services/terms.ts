import { z } from 'zod';

/** The handlers that can be told to misbehave, by the name under which each writes in the books. */
export const SITES = [
  'take-stock',
  'return-stock',
  'ship',
  'take-money',
  'refund',
  'approve',
  'withdraw',
  'note',
  'close',
  'drop',
] as const;
/** `decide` is the verdict on an approval that waited. */
export type Site = (typeof SITES)[number] | 'decide';

/** These must fail the attempt. */
export const FAILING = [
  'commit',
  'hidden-commit',
  'rollback',
  'rollback-begin',
  'too-few-parameters',
  'odd-throw',
] as const;
export const MISCHIEFS = [
  ...FAILING,
  'set-local',
  'set',
  'set-role',
  'set-search-path',
  'change-data',
  'forgotten-await',
] as const;

/** A step, a reaction and `complete.run`. */
export const CALLERS = ['approve', 'note', 'close'] as const;
export const CALLS = ['cancel', 'resolve', 'begin'] as const;

export const SOLD_OUT = 'sold-out';

/** A deal, and the script that its handlers follow. Every event carries it. */
export const terms = z.object({
  amountCents: z.int(),
  quantity: z.int(),
  sku: z.string(),
  customerId: z.string(),
  /** Set for a card: how long the provider takes to answer. */
  providerMs: z.int().nullable(),
  /** Its approval waits for `resolve` or the step's timeout. */
  waits: z.boolean(),
  /** `times` is how many runs of the handler misbehave in each process. */
  mischief: z.object({ kind: z.enum(MISCHIEFS), site: z.enum(SITES), times: z.int() }).nullable(),
  /** `through` is the handler's context, or the running participant. */
  meddling: z
    .object({
      call: z.enum(CALLS),
      site: z.enum(CALLERS),
      target: z.string(),
      through: z.enum(['context', 'app']),
    })
    .nullable(),
});
export type Terms = z.infer<typeof terms>;

/** The terms of a deal that a handler of this one begins. */
export function sequelOf(parent: Terms): Terms {
  return { ...parent, providerMs: null, waits: false, mischief: null, meddling: null };
}
