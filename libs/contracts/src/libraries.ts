import { z } from 'zod';
import { pageSchema } from './common';

/** `GET /api/scan-progress`: what any reader may know about a running scan. */
export const scanProgressSchema = z
  .object({
    scanning: z.boolean(),
    fraction: z.number().nullable().describe('From 0 to 1; null while the total is unknown'),
  })
  .meta({ examples: [{ scanning: true, fraction: 0.4 }] });
export type ScanProgress = z.infer<typeof scanProgressSchema>;

export const scanStepSchema = z
  .object({
    libraryId: z.string(),
    library: z.string().describe("The library's name"),
    phase: z.enum(['opening', 'listing', 'reading', 'finishing']),
    done: z.int().describe('Books so far in this phase'),
    total: z.int().nullable(),
    perSecond: z.int().nullable(),
    secondsLeft: z.int().nullable(),
  })
  .meta({
    examples: [
      {
        libraryId: 'h3Tq0bZk',
        library: 'Calibre Library',
        phase: 'reading',
        done: 60_000,
        total: 150_000,
        perSecond: 12_000,
        secondsLeft: 8,
      },
    ],
  });
export type ScanStep = z.infer<typeof scanStepSchema>;

const scanSummarySchema = z.object({
  libraryId: z.string(),
  endedAt: z.iso.datetime(),
  seconds: z.number(),
  added: z.int().describe('New books, and missing ones that came back'),
  changed: z.int(),
  removed: z.int(),
  fromScratch: z.boolean().describe('A first scan or a rebuild, with nothing to compare with'),
  problems: z.int().describe('Entries in the scan report'),
});
export type ScanSummary = z.infer<typeof scanSummarySchema>;

const offlineReasonSchema = z.enum([
  'missing',
  'empty',
  'mostly-gone',
  'no-database',
  'unreadable',
  'unresponsive',
]);
export type OfflineReason = z.infer<typeof offlineReasonSchema>;

export const libraryStatusSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    path: z.string(),
    kind: z.enum(['calibre', 'folder']),
    state: z.enum(['online', 'offline']),
    books: z.int(),
    reason: offlineReasonSchema.nullable().describe('Why it is offline'),
    problem: z.string().nullable().describe('Why it is offline or its last scan failed, and what to do'),
    lacksBookFolders: z.boolean().describe("The problem is that Calibre's book folders were not found"),
    vanished: z.int().describe('Books that confirming the deletion would remove; 0 with nothing to confirm'),
    watching: z
      .enum(['yes', 'no', 'too-large', 'network-share'])
      .describe('Whether changes are noticed at once. A Calibre library is polled too'),
    lastScan: scanSummarySchema.nullable(),
  })
  .meta({
    examples: [
      {
        id: 'h3Tq0bZk',
        name: 'Calibre Library',
        path: '/srv/Calibre Library',
        kind: 'calibre',
        state: 'online',
        books: 150_000,
        reason: null,
        problem: null,
        lacksBookFolders: false,
        vanished: 0,
        watching: 'yes',
        lastScan: null,
      },
    ],
  });
export type LibraryStatus = z.infer<typeof libraryStatusSchema>;

/** `GET /api/admin/libraries` */
export const libraryPageSchema = pageSchema(libraryStatusSchema);

/** `POST /api/admin/libraries/:id/deletion` */
export const deletionQuerySchema = z.object({
  books: z.coerce
    .number()
    .int()
    .min(0)
    .optional()
    .describe('The `vanished` that was shown: no more are removed'),
});
export type DeletionQuery = z.infer<typeof deletionQuerySchema>;

const scanProblemSchema = z
  .object({
    path: z.string().describe('Within the library'),
    cause: z.string().describe('A stable name, such as `damaged` or `unreadable`'),
    detail: z.string(),
    listed: z.boolean().describe('Whether the file is offered all the same'),
  })
  .meta({
    examples: [{ path: 'Verne/Nautilus.epub', cause: 'empty', detail: 'The file is empty.', listed: false }],
  });
export type ScanProblem = z.infer<typeof scanProblemSchema>;

/** `GET /api/admin/libraries/:id/problems` */
export const scanProblemPageSchema = pageSchema(scanProblemSchema);
