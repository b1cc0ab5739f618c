import { type ReactNode, useEffect, useRef } from 'react';
import { localTime } from '../format.ts';

interface Props {
  readonly label: string;
  readonly value: string | null | undefined;
  readonly onChange: (time: string | null) => void;
}

/** It keeps its own text while it has the focus, since a half-typed date is no time yet. */
export function TimeField({ label, value, onChange }: Props): ReactNode {
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (field.current && field.current !== document.activeElement)
      field.current.value = localTime(value ?? '').slice(0, 16);
  }, [value]);
  return (
    <label className="inline">
      {label}
      <input
        ref={field}
        type="datetime-local"
        min="1971-01-01T00:00"
        max="9998-12-31T23:59"
        onChange={({ target }) =>
          onChange(target.value && target.validity.valid ? new Date(target.value).toISOString() : null)
        }
      />
    </label>
  );
}
