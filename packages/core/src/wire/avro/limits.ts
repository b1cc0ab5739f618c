/** Leaves room for the key and headers under Kafka's default limit of 1 MB to a record. */
export const MAX_BODY_BYTES = 900_000;
/** Records, arrays and maps inside one another. */
export const MAX_DEPTH = 64;
/** Fields and items in one event. Size alone does not bound them, since a null takes no bytes. */
export const MAX_VALUES = 250_000;
