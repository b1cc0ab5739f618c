import { serve } from '@quadrille/core/host';
import { z } from 'zod';
import { folderMailer } from './mailer.ts';
import { notification } from './participant.ts';

await serve(notification, {
  port: 4106,
  groupCommit: true,
  settings: { MAIL_FOLDER: z.string() },
  deps: async ({ MAIL_FOLDER }) => ({ mailer: await folderMailer(MAIL_FOLDER) }),
});
