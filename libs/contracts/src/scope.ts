import { z } from 'zod';

const names = z.array(z.string().trim().min(1).max(200)).max(100);

// Strict, because a misspelt field would otherwise be dropped and leave the scope wide open.
export const scopeSchema = z.strictObject({
  libraries: names.nullable().default(null).describe('Ids of the allowed libraries; null allows all'),
  allowedTags: names.nullable().default(null).describe('A book needs one of these tags; null allows all'),
  barredTags: names.default([]).describe('A book with any of these tags is never shown'),
  onHold: z
    .boolean()
    .optional()
    .describe('Set when a change of tags may have widened the scope: it shows nothing until this is cleared'),
});

/** What one caller may see. Every catalogue read takes one. */
export type Scope = z.infer<typeof scopeSchema> & {
  /** Where two scopes hold at once, as in a group: a book needs one of these tags as well. Never stored. */
  alsoAllowedTags?: string[] | null;
};
