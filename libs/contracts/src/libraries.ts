import { z } from 'zod';

/** `GET /api/scan-progress`: what any reader may know about a running scan. */
export const scanProgressSchema = z.object({
  scanning: z.boolean(),
  fraction: z.number().nullable().describe('From 0 to 1; null while the total is unknown'),
});
export type ScanProgress = z.infer<typeof scanProgressSchema>;
