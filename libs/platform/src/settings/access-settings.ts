import { z } from 'zod';
import { commaList } from './value-types';

const SHORTEST_TOKEN = 16;

/** Too short, or a few characters over and over, as in "passwordpassword". */
function isGuessable(token: string): boolean {
  const repeatsAfter = (length: number): boolean => token.startsWith(token.slice(length));
  return (
    token.length < SHORTEST_TOKEN || Array.from({ length: 12 }, (_, index) => index + 1).some(repeatsAfter)
  );
}

export const accessSettings = {
  ADMIN_IDS: commaList
    .pipe(z.array(z.string().regex(/^[1-9]\d{0,15}$/, 'must be numeric Telegram ids, separated by commas')))
    .transform((ids) => ids.map(Number))
    .default([]),
  ADMIN_TOKEN: z
    .string()
    .regex(/^[ -~]+$/, 'must be ASCII, as it is sent in a header')
    .refine(
      (token) => !isGuessable(token),
      `could be guessed. Use at least ${SHORTEST_TOKEN} random characters, as from "openssl rand -hex 16", or unset it`,
    )
    .optional(),
  ACCESS: z
    .string()
    .toLowerCase()
    .pipe(z.enum(['private', 'public'], 'must be private or public'))
    .default('private'),
};
