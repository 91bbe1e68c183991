import { z } from 'zod';
import { pageQuerySchema, pageSchema } from './common';

const format = z.string().trim().toLowerCase().min(1).max(16);

/** The query of `GET` and the body of `POST /api/series/:id/delivery`. */
export const formatChoiceSchema = z
  .object({ format: format.optional().describe("The reader's preferred format by default") })
  .meta({ examples: [{ format: 'epub' }] });
export type FormatChoice = z.infer<typeof formatChoiceSchema>;

export const deliveryRequestSchema = formatChoiceSchema
  .extend({ bookId: z.string().min(1).max(64) })
  .meta({ examples: [{ bookId: 'k3VqT9xw2B', format: 'epub' }] });
export type DeliveryRequest = z.infer<typeof deliveryRequestSchema>;

const deliveryStatusSchema = z.enum(['queued', 'sending', 'sent', 'failed']);
export type DeliveryStatus = z.infer<typeof deliveryStatusSchema>;

export const deliverySchema = z
  .object({
    id: z.string(),
    status: deliveryStatusSchema,
    reason: z.string().optional().describe("Why it failed, in the reader's language"),
    delay: z.string().optional().describe("Why it waits, if not just for its turn, in the reader's language"),
    position: z.int().optional().describe('Its place, from 1, among the uploads that wait'),
  })
  .meta({ examples: [{ id: '42', status: 'queued' }] });
export type Delivery = z.infer<typeof deliverySchema>;

/** An item of `GET /api/deliveries`. */
const ownDeliverySchema = deliverySchema.extend({
  bookId: z.string(),
  title: z.string(),
  format: z.string(),
  destination: z.enum(['chat', 'email']),
  requestedAt: z.iso.datetime(),
});
export type OwnDelivery = z.infer<typeof ownDeliverySchema>;

export const ownDeliveryPageSchema = pageSchema(ownDeliverySchema);

/** `GET /api/series/:id/delivery`: what a `POST` to the same path would send. */
export const seriesPreviewSchema = z
  .object({ name: z.string(), books: z.int(), bytes: z.int() })
  .meta({ examples: [{ name: 'Barsoom', books: 11, bytes: 4_200_000 }] });
export type SeriesPreview = z.infer<typeof seriesPreviewSchema>;

export const seriesDeliverySchema = seriesPreviewSchema
  .extend({ ids: z.array(z.string()).describe('The deliveries, in reading order') })
  .meta({ examples: [{ name: 'Barsoom', books: 2, bytes: 760_000, ids: ['43', '44'] }] });
export type SeriesDelivery = z.infer<typeof seriesDeliverySchema>;

/** `POST /api/books/:id/files/:format/link`: a signed URL that downloads with no header. */
export const downloadLinkSchema = z.object({ url: z.string(), fileName: z.string() }).meta({
  examples: [
    {
      url: '/api/books/k3VqT9xw2B/files/epub/Emma%20-%20Jane%20Austen.epub?sig=…',
      fileName: 'Emma - Jane Austen.epub',
    },
  ],
});
export type DownloadLink = z.infer<typeof downloadLinkSchema>;

const failureReasonSchema = z.enum([
  'too-large',
  'library-offline',
  'file-unreadable',
  'book-gone',
  'chat-closed',
  'rejected',
  'mail-refused',
  'mail-setup',
  'mail-too-large',
  'mail-unconfirmed',
  'conversion-drm',
  'conversion-too-large',
  'conversion-failed',
  'withdrawn',
  'quota-reached',
  'gave-up',
  'cancelled',
]);
export type FailureReason = z.infer<typeof failureReasonSchema>;

/** A row of `GET /api/admin/deliveries`, latest first. */
export const ledgerEntrySchema = z.object({
  id: z.string(),
  status: deliveryStatusSchema,
  readerId: z.int(),
  bookId: z.string(),
  title: z.string(),
  format: z.string(),
  size: z.int(),
  destination: z.enum(['chat', 'download', 'email']),
  chatId: z.int().nullable(),
  attempts: z.int().describe('Tries that failed; waits for flood limits and outages do not count'),
  reason: failureReasonSchema.nullable(),
  detail: z.string().nullable().describe('The last technical cause'),
  requestedAt: z.iso.datetime(),
});
export type LedgerEntry = z.infer<typeof ledgerEntrySchema>;

export const ledgerPageSchema = pageSchema(ledgerEntrySchema);

export const ledgerQuerySchema = pageQuerySchema.extend({
  status: deliveryStatusSchema.optional(),
  readerId: z.coerce.number().int().optional(),
});
export type LedgerQuery = z.infer<typeof ledgerQuerySchema>;

/** The body of `PATCH /api/admin/queue`. */
export const queueChangeSchema = z.object({ paused: z.boolean() }).meta({ examples: [{ paused: true }] });
export type QueueChange = z.infer<typeof queueChangeSchema>;

const deliveryTotalsSchema = z.object({
  sent: z.int().describe('Books that reached a chat'),
  failed: z.int(),
  downloads: z.int(),
  mailed: z.int(),
  cacheHits: z.int().describe('Those of `sent` that needed no upload'),
  bytesUploaded: z.int(),
  bytesSaved: z.int(),
});
export type DeliveryTotals = z.infer<typeof deliveryTotalsSchema>;

const deliveryTroubleSchema = z.object({
  reason: z.enum(['telegram-unreachable', 'token-refused', 'redis-unreachable', 'no-uploader']),
  detail: z.string(),
});
export type DeliveryTrouble = z.infer<typeof deliveryTroubleSchema>;

/** `GET /api/admin/queue`. */
export const queueStatusSchema = z.object({
  driver: z.enum(['embedded', 'bullmq']),
  paused: z.boolean(),
  trouble: deliveryTroubleSchema.nullable().describe('Why books cannot go out now'),
  waiting: z.int(),
  sending: z.int(),
  notices: z.int().describe('Deliveries that have ended, whose readers are still to be told'),
  uploads: z.array(z.object({ id: z.string(), title: z.string(), size: z.int(), seconds: z.int() })),
  workers: z
    .array(z.object({ name: z.string(), concurrency: z.int() }))
    .describe('Every process that uploads, the server included'),
  totals: deliveryTotalsSchema,
  days: z
    .array(deliveryTotalsSchema.extend({ day: z.iso.date() }))
    .describe('The last 30 days that had deliveries, oldest first'),
});
export type QueueStatus = z.infer<typeof queueStatusSchema>;
