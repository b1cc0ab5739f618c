import { randomUUID } from 'node:crypto';
import type { Sandbox } from '@quadrille/testing';
import type { Database } from '../../src/database/database.ts';
import { definitionOf } from '../../src/declare/definition.ts';
import { Engine } from '../../src/engine/engine.ts';
import { systemTimers } from '../../src/timing.ts';
import { schemaRegistry } from '../../src/wire/registry.ts';
import { silent } from './fixture.ts';

/** The engine alone, for a test that must act in the middle of a transaction. */
export function engineOf<Tx>(participant: { name: string }, database: Database<Tx>, box: Sandbox) {
  return Engine.open({
    definition: definitionOf(participant),
    database,
    registry: schemaRegistry(box.cluster.registry),
    deps: undefined,
    log: silent,
    retry: undefined,
    handlerTimeoutMs: 30_000,
    timers: systemTimers,
    now: Date.now,
    random: Math.random,
    newId: randomUUID,
    undertake: (_, work) => work(),
    onCommitted() {},
    onUnseenWrite() {},
  });
}
