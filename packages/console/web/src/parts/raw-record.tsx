import { type ReactNode, useEffect, useState } from 'react';
import { type Answer, ask, type Bytes, type RawRecord } from '../api.ts';
import { Facts } from './basics.tsx';

/** A record never changes, so it is asked for once. */
export function RecordOf({ deadLetterId }: { deadLetterId: string }): ReactNode {
  const [{ data, failure }, setAnswer] = useState<Answer<RawRecord>>({});
  useEffect(() => {
    void ask<RawRecord>(`dead-letters/${encodeURIComponent(deadLetterId)}/record`).then(setAnswer);
  }, [deadLetterId]);
  if (!data) return <p className="muted">{failure?.message ?? 'Reading the record from Kafka…'}</p>;
  const { key, headers, value, problem } = data;
  const headerLines = headers?.map(
    (header) => `${header.name}: ${header.value ? inLine(header.value) : '(hidden)'}`,
  );
  return (
    <div className="raw-record">
      {problem && <p className="banner warn">Only the start of its value is known. {problem}</p>}
      <Facts
        of={{
          Key: key === null ? 'None' : key && <code>{inLine(key)}</code>,
          Headers: headerLines && (headerLines.length === 0 ? 'None' : <pre>{headerLines.join('\n')}</pre>),
          [value?.encoding === 'hex' ? 'Value, in hexadecimal' : 'Value']: value?.content ? (
            <pre>{contentOf(value)}</pre>
          ) : (
            'None'
          ),
        }}
      />
    </div>
  );
}

function inLine(bytes: Bytes): string {
  return bytes.encoding === 'hex' ? `${contentOf(bytes)} (hexadecimal)` : contentOf(bytes);
}

function contentOf({ encoding, content, truncated }: Bytes): string {
  return (encoding === 'hex' ? content.replaceAll(/..(?!$)/g, '$& ') : content) + (truncated ? '…' : '');
}
