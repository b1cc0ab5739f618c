import type { Published } from '../evidence.ts';

/** For each ask that can be undone, those that follow it. Written out, so as not to rest on Quadrille's reading of the plan. */
const LATER: Record<string, readonly string[]> = {
  stock: ['risk', 'review', 'card', 'label', 'parcel'],
  risk: ['review', 'label', 'parcel'],
  review: ['label', 'parcel'],
  card: ['label', 'parcel'],
  label: ['parcel'],
};

const isCommand = ({ type }: Published): boolean => type.endsWith('.requested');
const isUndo = ({ type }: Published): boolean => type.endsWith('.undo');
/** It says that its ask has no effect, and never will. */
const isClearance = ({ type }: Published): boolean =>
  /\.(undone|halted|refused|declined|rejected)$/.test(type);
const stepOf = ({ ask = '' }: Published): string => ask.replace(/\/\d+$/, '');

/** Holds one ended order's events against the order of the plan. A record's time is when it was sent, on this machine. */
export function judgeTopics(status: string, records: readonly Published[]): string[] {
  const problems = new Set<string>();
  const commands = records.filter(isCommand);
  const has = (type: string): boolean => records.some((record) => record.type === type);

  for (const request of records.filter((record) => isCommand(record) || isUndo(record))) {
    if (
      records.some(({ type, ask, id }) => type === request.type && ask === request.ask && id !== request.id)
    )
      problems.add(`${request.type} of ${request.ask} was emitted under two ids`);
  }
  if (!has(`checkout.${status}`)) problems.add(`${status}, but Kafka has no such ending`);
  if (status === 'completed') {
    for (const { ask } of records.filter((record) => isUndo(record) || isClearance(record)))
      problems.add(`completed, though ${ask} was refused or taken back`);
    if (has('review.requested') && !has('review.approved')) problems.add('completed without its review');
  } else if (has('parcel.shipped')) problems.add('cancelled, though its parcel shipped');

  for (const record of records) {
    if (!isUndo(record) && record.type !== 'checkout.cancelled') continue;
    const what = isUndo(record) ? `the undo of ${record.ask}` : 'its cancellation';
    const later = commands.filter(
      (command) => !isUndo(record) || LATER[stepOf(record)]?.includes(stepOf(command)),
    );
    const clearances = records.filter(
      (each) => isClearance(each) && later.some(({ ask }) => ask === each.ask),
    );
    for (const { ask } of later) {
      if (!clearances.some((each) => each.ask === ask && Number(each.sentAt) <= Number(record.sentAt)))
        problems.add(`${what} was sent before ${ask} was known to be undone`);
    }
    if (later.length > 0 && !clearances.some(({ id }) => id === record.causationId))
      problems.add(`${what} was not caused by the answer of a later step`);
  }
  return [...problems];
}
