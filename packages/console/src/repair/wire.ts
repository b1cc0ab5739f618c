import type { Note } from '@quadrille/core';
import { ownTopics } from '@quadrille/core/internal/wire';

type Journal = typeof ownTopics.journal;
type Commands = typeof ownTopics.commands;

export const fateAfter: Journal['fateAfter'] = ownTopics.journal.fateAfter;
export const resultOf: Journal['resultOf'] = ownTopics.journal.resultOf;
export const OUTCOMES: Commands['OUTCOMES'] = ownTopics.commands.OUTCOMES;
export const outcomesOf: Commands['outcomesOf'] = ownTopics.commands.outcomesOf;
export const parseRepairRecord: Commands['parseRepairRecord'] = ownTopics.commands.parseRepairRecord;
export const writeRepairRecord: Commands['writeRepairRecord'] = ownTopics.commands.writeRepairRecord;

export type Fate = ReturnType<typeof fateAfter>;
export type Outcome = (typeof OUTCOMES)[number];
export type RepairRecord = Parameters<typeof writeRepairRecord>[0];
export type DeadLetterNote = Extract<Note, { type: 'dead-letter' }>;
