import { declarationShape, jsonOf, parseAnnouncement } from '../declare/declaration.ts';
import { fateAfter, OUTCOMES, outcomesOf, resultOf } from './fate.ts';
import {
  COMMANDS_TOPIC,
  DECLARATIONS_TOPIC,
  describeLoss,
  JOURNAL_TOPIC,
  parseCommand,
  parseNote,
} from './journal.ts';
import { parseRepairRecord, writeRepairRecord } from './repairs.ts';

/** Quadrille's own topics, each with the format of its values. */
export const ownTopics = {
  declarations: { name: DECLARATIONS_TOPIC, parse: parseAnnouncement, shape: declarationShape, jsonOf },
  journal: { name: JOURNAL_TOPIC, parse: parseNote, describeLoss, fateAfter, resultOf },
  commands: {
    name: COMMANDS_TOPIC,
    parse: parseCommand,
    parseRepairRecord,
    writeRepairRecord,
    outcomesOf,
    OUTCOMES,
  },
};
