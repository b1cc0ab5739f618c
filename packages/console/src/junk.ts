/** The kinds of failure that mean a record which no redrive can make readable. */
export const JUNK_KINDS = ['no-key', 'bad-key', 'no-value', 'not-avro', 'other-type', 'corrupt', 'too-large'];
