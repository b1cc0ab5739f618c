import type { Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { deserialize, serialize } from 'node:v8';
import type { OutgoingRecord } from '@quadrille/core';
import type { kafkaAdmin } from '@quadrille/core/internal/cluster';
import type { Member } from '../../memory/log.ts';

export type Admin = ReturnType<typeof kafkaAdmin>;
export type TopicSpec = Parameters<Admin['createTopics']>[0][number];

/** Every copy of the log applies the same changes in the same order, so all copies agree. */
export type Change =
  | { readonly type: 'create'; readonly spec: TopicSpec }
  | { readonly type: 'delete'; readonly topic: string }
  | {
      readonly type: 'append';
      readonly topic: string;
      readonly records: readonly OutgoingRecord[];
      readonly at: number;
    }
  | {
      readonly type: 'commit';
      readonly topic: string;
      readonly partition: number;
      readonly group: string;
      readonly offset: number;
    }
  | { readonly type: 'forget'; readonly group: string }
  | { readonly type: 'join'; readonly id: string; readonly member: Member }
  | { readonly type: 'leave'; readonly id: string }
  // Comes back to its sender alone, after everything that came before it.
  | { readonly type: 'echo' };

export function lineOf(change: Change): string {
  return `${serialize(change).toString('base64')}\n`;
}

/** Hangs up on a line that is no change. */
export function onChanges(socket: Socket, use: (change: Change) => void): void {
  createInterface({ input: socket })
    .on('error', () => {})
    .on('line', (line) => {
      let change: Change;
      try {
        change = deserialize(Buffer.from(line, 'base64')) as Change;
      } catch {
        return void socket.destroy();
      }
      use(change);
    });
}
