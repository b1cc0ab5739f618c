import type { Launch } from '../backend.ts';
import type { Tools } from './tools.ts';

/** What it takes to fetch a server. */
export interface Download extends Pick<Launch, 'signal' | 'progress'> {
  readonly tools: Tools;
  /** Downloads, which outlive a wipe. */
  readonly jars: string;
}

export interface Setup extends Launch, Download {
  /** This server's data. It does not exist on first use. */
  readonly folder: string;
  /** Must appear in the command line: it is how the process is told from a later one with its id. */
  readonly tag: string;
}

export interface Command {
  readonly program: string;
  readonly args: readonly string[];
  readonly user?: { readonly uid: number; readonly gid: number };
}

/** Fetches and sets up what a server lacks, and returns the command that runs it in its folder. */
export type Recipe = (setup: Setup) => Promise<Command>;

/** On a small machine, a concurrent collector costs more than it saves. */
export const SMALL_JVM = ['-XX:+UseSerialGC', '-XX:-UsePerfData'];
/** So does the optimising compiler, unless the program stays busy for minutes. */
export const LIGHT_JVM = [...SMALL_JVM, '-XX:TieredStopAtLevel=1'];
