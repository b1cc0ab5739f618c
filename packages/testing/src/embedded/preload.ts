// Loaded through NODE_OPTIONS into each process that runs on the embedded mode.
import { allowEmbeddedLog } from './log/clients.ts';

allowEmbeddedLog();
