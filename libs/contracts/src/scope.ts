import { z } from 'zod';

const names = z.array(z.string().trim().min(1).max(200)).max(100);

export const scopeSchema = z.object({
  libraries: names.nullable().default(null).describe('Ids of the allowed libraries; null allows all'),
  allowedTags: names.nullable().default(null).describe('A book needs one of these tags; null allows all'),
  barredTags: names.default([]).describe('A book with any of these tags is never shown'),
});

/** What one caller may see. Every catalogue read takes one. */
export type Scope = z.infer<typeof scopeSchema>;

export const WHOLE_CATALOG: Scope = { libraries: null, allowedTags: null, barredTags: [] };
