// The little of Postgres's protocol that it takes to let many clients share one session.

import type { Socket } from 'node:net';

/** A type, a length, and then the body. */
const HEADER = 5;
const REQUESTS_FOR_ENCRYPTION = new Set([80_877_103, 80_877_104]);

export function message(type: string, ...parts: readonly (string | Buffer)[]): Buffer {
  const body = parts.map((part) => (typeof part === 'string' ? Buffer.from(`${part}\0`) : part));
  const whole = Buffer.concat([Buffer.from(type.padEnd(HEADER)), ...body]);
  whole.writeInt32BE(whole.length - 1, 1);
  return whole;
}

export const typeOf = (bytes: Buffer): string => bytes.toString('latin1', 0, 1);
export const bodyOf = (bytes: Buffer): Buffer => bytes.subarray(HEADER);

/** What ends an answer when no transaction is open. */
export const IDLE: Buffer = message('Z', Buffer.from('I'));

export const WELCOME: Buffer = Buffer.concat([
  message('R', Buffer.alloc(4)),
  message('S', 'server_version', '19.0'),
  message('S', 'client_encoding', 'UTF8'),
  message('S', 'DateStyle', 'ISO, MDY'),
  message('S', 'integer_datetimes', 'on'),
  message('S', 'standard_conforming_strings', 'on'),
  message('K', Buffer.alloc(8)),
  IDLE,
]);

export function fatal(code: string, text: string): Buffer {
  return message('E', 'SFATAL', `C${code}`, `M${text}`, '');
}

/** The start-up packet, which has no type, and then each message. Encryption is declined. */
export async function* messagesFrom(socket: Socket): AsyncGenerator<Buffer, undefined> {
  let unread: Buffer = Buffer.alloc(0);
  let lengthAt = 0;
  for await (const chunk of socket as AsyncIterable<Buffer>) {
    unread = Buffer.concat([unread, chunk]);
    while (unread.length >= lengthAt + 4) {
      const end = lengthAt + Math.max(unread.readInt32BE(lengthAt), 4);
      if (unread.length < end) break;
      const next = unread.subarray(0, end);
      unread = unread.subarray(end);
      if (lengthAt === 0 && REQUESTS_FOR_ENCRYPTION.has(next.readInt32BE(4))) socket.write('N');
      else {
        lengthAt = 1;
        yield next;
      }
    }
  }
}

export function databaseIn(startup: Buffer): string {
  const words = startup.toString('utf8', 8).split('\0');
  return words.find((_, index) => index % 2 === 1 && words[index - 1] === 'database') ?? '';
}

/** The same message, with the prepared statement that it names, if any, renamed. */
export function withStatementName(bytes: Buffer, rename: (name: string) => string): Buffer {
  const [type, body] = [typeOf(bytes), bodyOf(bytes)];
  let start: number;
  if (type === 'P') start = 0;
  else if (type === 'B') start = body.indexOf(0) + 1;
  else if ((type === 'D' || type === 'C') && typeOf(body) === 'S') start = 1;
  else return bytes;
  const end = body.indexOf(0, start);
  if (end <= start) return bytes;
  const name = rename(body.toString('utf8', start, end));
  return message(type, body.subarray(0, start), name, body.subarray(end + 1));
}
