import { existsSync } from 'node:fs';
import { mkdir, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

export interface Mail {
  readonly to: string;
  readonly subject: string;
  readonly text: string;
}

/** What the reaction needs from a mail provider: to send under a key, and to find that key again. */
export interface Mailer {
  send(key: string, mail: Mail): Promise<void>;
  hasSent(key: string): Promise<boolean>;
}

/** Stands in for a provider: each mail becomes a JSON file in this folder. */
export async function folderMailer(folder: string): Promise<Mailer> {
  await mkdir(folder, { recursive: true });
  const fileOf = (key: string): string => join(folder, `${key}.json`);
  return {
    async send(key, mail) {
      // Renamed into place, so that half a mail never counts as sent.
      await writeFile(`${fileOf(key)}.part`, JSON.stringify(mail));
      await rename(`${fileOf(key)}.part`, fileOf(key));
    },
    hasSent: async (key) => existsSync(fileOf(key)),
  };
}
