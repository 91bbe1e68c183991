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
export const adminStatusSchema = z.object({ ...ingestStatusSchema.shape });
export type AdminStatus = z.infer<typeof adminStatusSchema>;
