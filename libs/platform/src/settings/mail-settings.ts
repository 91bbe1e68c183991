import { z } from 'zod';
import { commaList, wholeNumber } from './value-types';

export const mailSettings = {
  SMTP_URL: z
    .url({ protocol: /^smtps?$/, error: 'must look like smtps://user:password@mail.example.org' })
    .optional(),
  /** Readers are told to approve the bare address, so a display name around it is dropped. */
  MAIL_FROM: z
    .string()
    .transform((from) => /<(.*)>$/.exec(from)?.[1] ?? from)
    .pipe(z.email({ pattern: z.regexes.html5Email, error: 'must be an e-mail address' }))
    .optional(),
  MAIL_MAX_MB: wholeNumber(1, 1000).default(25),
  MAIL_DOMAINS: commaList
    .transform((domains) => domains.map((domain) => domain.toLowerCase().replace(/^@/, '')))
    .pipe(z.array(z.hostname('must be domain names, separated by commas')))
    .default([]),
};
