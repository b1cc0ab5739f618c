/** A box of the diagram. Arrows run from whatever emits an event to whatever hears it. */
export interface Box {
  readonly shape: string;
  readonly hears: readonly string[];
  readonly emits: readonly string[];
  /** Arrows that no event's name could place, since a plan may ask one command twice. */
  readonly follows?: readonly { readonly box: Box; readonly event?: string }[];
  /** It lies on the way back, as does an arrow into it. */
  readonly unwinds?: boolean;
}

export type Brackets = readonly [open: string, close: string];

export const SQUARE: Brackets = ['[', ']'];
export const ROUNDED: Brackets = ['([', '])'];
/** For the pivot and the go-ahead. */
export const HEXAGON: Brackets = ['{{', '}}'];

export function shapeOf([open, close]: Brackets, ...lines: string[]): string {
  return open + label(...lines) + close;
}

export function label(...lines: string[]): string {
  const escaped = lines.map((line) => line.replace(/[^\w .()-]/gu, (mark) => `#${mark.codePointAt(0)};`));
  return `"${escaped.join('<br>')}"`;
}
