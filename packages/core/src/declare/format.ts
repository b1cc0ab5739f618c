/**
 * The version of the declarations' format. Readers notice a new kind or field by themselves, so it
 * rises only when something that they already know changes its meaning.
 */
export const FORMAT = 1;
