/** Throw this from a route to answer with `application/problem+json`. The caller reads `detail`. */
export class Problem extends Error {
  override readonly name: string = 'Problem';
  readonly status: number;
  /** The part of the request that is at fault, such as `items[0].sku`. */
  readonly field: string | undefined;

  constructor(status: number, detail: string, options?: { readonly field: string }) {
    super(detail);
    this.status = status;
    this.field = options?.field;
  }
}
