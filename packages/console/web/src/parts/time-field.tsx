import { type ReactNode, useEffect, useRef, useState } from 'react';
import { localTime } from '../format.ts';
import { correctAddress, go } from '../route.ts';

interface Props {
  readonly label: string;
  readonly value: string | null | undefined;
  /** The address of the list with this time. */
  readonly link: (time: string | null) => string;
}

/** A time applies as soon as it is whole, and all that is typed in one visit is one entry of the history. */
export function TimeField({ label, value, link }: Props): ReactNode {
  const field = useRef<HTMLInputElement>(null);
  /** The address that this visit's typing has led to. */
  const typed = useRef<string>(undefined);
  const [isPartial, setIsPartial] = useState(false);
  const address = location.hash;
  useEffect(() => {
    if (!field.current || address === typed.current) return;
    typed.current = undefined;
    field.current.value = localTime(value ?? '').replace(/:00$/, '');
    setIsPartial(false);
  }, [address, value]);

  function apply({ value: text, validity }: HTMLInputElement): void {
    setIsPartial(!validity.valid);
    if (!validity.valid || localTime(text) === localTime(value ?? '')) return;
    const navigate = typed.current ? correctAddress : go;
    typed.current = link(text ? new Date(text).toISOString() : null);
    navigate(typed.current);
  }
  return (
    <label className="time-field">
      <span>{label}</span>
      <input
        ref={field}
        type="datetime-local"
        step="any"
        min="1971-01-01T00:00"
        max="9998-12-31T23:59"
        onChange={({ target }) => apply(target)}
        // A field that is partly filled in reports no change.
        onKeyUp={({ currentTarget }) => apply(currentTarget)}
        onBlur={() => (typed.current = undefined)}
      />
      {isPartial && <small role="status">Not applied until it is a whole date and time</small>}
    </label>
  );
}
