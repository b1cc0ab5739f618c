import type { MaybePromise, Outcome } from '@quadrille/core';
import { definitionOf } from '@quadrille/core/internal/flows';

interface Forms<Result> {
  readonly run: (context: object) => MaybePromise<Result>;
  readonly runMany: (context: object) => Promise<Result[]>;
}

/** A step has the first four, and the origin its endings. */
export interface ShopHandler extends Forms<Outcome<never, never, undefined>> {
  readonly undo: Forms<unknown>;
  readonly confirm?: Forms<unknown>['run'];
  readonly confirmMany?: Forms<unknown>['runMany'];
  readonly complete: Forms<never>;
  readonly cancel: Forms<never>;
}

/** The one handler of a service, as the engine would call it. */
export function handlerOf(service: { readonly name: string }): ShopHandler {
  const [handler] = definitionOf(service).handlers.values();
  return handler?.options as unknown as ShopHandler;
}
