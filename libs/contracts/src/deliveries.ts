import { z } from 'zod';

export const deliveryRequestSchema = z.object({
  bookId: z.string().min(1).max(64),
  format: z.string().min(1).max(16).optional().describe("The reader's preferred format by default"),
});
export type DeliveryRequest = z.infer<typeof deliveryRequestSchema>;

export const deliveryStatusSchema = z.enum(['queued', 'sending', 'sent', 'failed']);
export type DeliveryStatus = z.infer<typeof deliveryStatusSchema>;

export const deliverySchema = z.object({
  id: z.string(),
  status: deliveryStatusSchema,
  reason: z.string().optional().describe("Why it failed, in the reader's language"),
});
export type Delivery = z.infer<typeof deliverySchema>;

/** `POST /api/books/:id/files/:format/link`: a signed URL that downloads with no header. */
export const downloadLinkSchema = z.object({ url: z.string(), fileName: z.string() });
export type DownloadLink = z.infer<typeof downloadLinkSchema>;
