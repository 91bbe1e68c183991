import { z } from 'zod';
import { libraryStatusSchema, scanStepSchema } from './libraries';

export const ingestStatusSchema = z.object({
  books: z.int().meta({ examples: [150_000] }),
  scanning: z.boolean().describe('True while a scan is due or running'),
  scan: scanStepSchema.nullable(),
  libraries: z.array(libraryStatusSchema),
});
export type IngestStatus = z.infer<typeof ingestStatusSchema>;

/** `GET /api/admin/status` */
export const adminStatusSchema = ingestStatusSchema.extend({
  hiddenBooks: z.int().describe('How many of `books` an admin has hidden'),
  requests: z.int().describe('Requests for access that await an answer'),
});
export type AdminStatus = z.infer<typeof adminStatusSchema>;

/** `GET /api/revision`. Compare each value with the one before; it means nothing else. */
export const revisionSchema = z.object({
  catalog: z.string().describe('Changes when the books that the caller sees may have'),
  state: z.string().describe('Changes when anything else may have, such as a shelf or a request'),
});
export type Revision = z.infer<typeof revisionSchema>;
