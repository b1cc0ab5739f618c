export interface Succeeded<Data = unknown, Kept = unknown> {
  readonly outcome: 'succeeded';
  readonly data: Data;
  readonly kept: Kept;
}

export interface Refused<Data = unknown> {
  readonly outcome: 'refused';
  readonly data: Data;
  readonly reason: string | undefined;
}

export interface Deferred {
  readonly outcome: 'waiting' | 'calling';
  readonly input?: undefined;
}

export interface Calling<Input = undefined> {
  readonly outcome: 'calling';
  readonly input: Input;
}

/** A step's final word. */
export type Verdict<Done = unknown, Refusal = unknown, Kept = unknown> =
  | Succeeded<Done, Kept>
  | Refused<Refusal>;

export type Outcome<Done = unknown, Refusal = unknown, Kept = unknown, Input = undefined> =
  | Verdict<Done, Refusal, Kept>
  | Deferred
  | Calling<Input>;

export interface Verdicts<Done, Refusal> {
  /** The step took effect. `keep` is private JSON that its undo and confirm get as `kept`. */
  readonly succeed: <Kept = undefined>(
    data: Done,
    options?: { readonly keep: Kept },
  ) => Succeeded<Done, NoInfer<Kept>>;
  /** A business no. `reason` travels with the unwinding; it defaults to the data's `reason` field. */
  readonly refuse: (data: Refusal, options?: { readonly reason: string }) => Refused<Refusal>;
}

export interface Outcomes<Done, Refusal> extends Verdicts<Done, Refusal> {
  /** Commits the handler's writes, and leaves the verdict to a later `resolve` or the step's `timeout`. */
  readonly wait: () => Deferred;
  /** Commits the handler's writes, and leaves the verdict to the step's `effect`. `input` is JSON that is stored for it. */
  readonly call: <Input = undefined>(options?: { readonly input: Input }) => Calling<NoInfer<Input>>;
}

export const verdicts: Verdicts<unknown, unknown> = {
  succeed: <Kept>(data: unknown, options?: { readonly keep: Kept }) => ({
    outcome: 'succeeded',
    data,
    kept: options?.keep as Kept,
  }),
  refuse: (data, options) => ({ outcome: 'refused', data, reason: options?.reason ?? reasonField(data) }),
};

export const outcomes: Outcomes<unknown, unknown> = {
  ...verdicts,
  wait: () => ({ outcome: 'waiting' }),
  call: <Input>(options?: { readonly input: Input }) => ({
    outcome: 'calling',
    input: options?.input as Input,
  }),
};

function reasonField(data: unknown): string | undefined {
  const hasReason = typeof data === 'object' && data !== null && 'reason' in data;
  return hasReason && typeof data.reason === 'string' ? data.reason : undefined;
}
