const NAMED_ASKS = 3;

/** `held/3` is branch 3 of the ask named `held`. */
export function nameOf(ask: string): string {
  return ask.replace(/\/.*/, '');
}

export function branchOf(ask: string | undefined): number | undefined {
  const [, digits] = /\/(\d+)$/.exec(ask ?? '') ?? [];
  return digits === undefined ? undefined : Number(digits);
}

/** A plan can send one command from several places, so a flow's graph has a box for each event and place. */
export function boxOf(event: string, ask: string | undefined): string {
  return ask ? `${event} ${nameOf(ask)}` : event;
}

export function namedAsks({ asks }: { readonly asks?: readonly string[] }): {
  asks?: string[];
  askCount?: number;
} {
  return { asks: asks?.slice(0, NAMED_ASKS), askCount: asks?.length };
}
