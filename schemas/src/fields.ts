// What the shop's HTTP APIs accept. Every service agrees on these, since the values travel between them.
import { z } from 'zod';

/** The most of anything that one request may name. It is well inside what a JSON number holds exactly. */
export const MAX_AMOUNT = 1e15;

/** A SKU or a customer id. Spaces around it, and how its accents are encoded, make no difference. */
export const identifier = z
  .string()
  .trim()
  .normalize()
  .min(1)
  .max(200)
  .refine((text) => !/[\p{Cc}\p{Cs}]/u.test(text), 'Must be Unicode text with no control characters');

export const amount = z.int().min(0).max(MAX_AMOUNT);

export const idempotencyKey = z
  .string()
  .regex(/^[ -~]{1,255}$/, 'Must be 1 to 255 ASCII characters')
  .optional()
  .describe('Makes the request safe to repeat: it takes effect once for each key.');
