import { createContext } from 'react';

/** True for a read-only token. Whatever would change something is then left off the page. */
export const ReadOnly = createContext(false);
