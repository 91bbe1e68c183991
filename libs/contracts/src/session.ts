import { z } from 'zod';
import { MAX_READING_LANGUAGES } from './constants';

/** `POST /api/sessions` spends the code of a one-time link, `/#login=CODE`. */
export const signInSchema = z.object({ code: z.string().min(1).max(200) });
export type SignIn = z.infer<typeof signInSchema>;

export const sessionSchema = z.object({ token: z.string() });
export type Session = z.infer<typeof sessionSchema>;

const preferencesSchema = z.object({
  language: z.string().max(35).nullable().describe("null follows Telegram's language"),
  preferredFormat: z.string().max(16).nullable(),
  readingLanguages: z
    .array(z.string().regex(/^[a-z]{2,3}$/))
    .max(MAX_READING_LANGUAGES)
    .describe('Lists keep to books in these languages, and searches favour them; empty for all'),
});
export type Preferences = z.infer<typeof preferencesSchema>;

/** `GET /api/me`, and the answer of `PATCH /api/me`, which takes any of the preferences. */
export const meSchema = preferencesSchema.extend({
  id: z.int(),
  name: z.string(),
  role: z.enum(['admin', 'reader']),
  locale: z.string(),
  hasChat: z.boolean().describe('Whether books can be sent to this caller in Telegram'),
  mayAddBooks: z.boolean(),
  botUsername: z.string().nullable(),
});
export type Me = z.infer<typeof meSchema>;

export const preferenceChangesSchema = preferencesSchema
  .partial()
  .meta({ examples: [{ language: 'es', preferredFormat: 'epub' }] });

/** `POST /api/admin/login-links`. */
export const loginLinkSchema = z.object({ url: z.string() });
export type LoginLink = z.infer<typeof loginLinkSchema>;
