import { z } from 'zod';
import { queueStatusSchema } from './deliveries';

const searchHourSchema = z.object({
  hour: z.iso.datetime(),
  searches: z.int(),
  missed: z.int().describe('Searches that found nothing'),
  p50: z.number().describe('Milliseconds in the catalogue'),
  p99: z.number(),
});
export type SearchHour = z.infer<typeof searchHourSchema>;

/** `GET /api/admin/activity`. Counts start from zero with the process, except the queue's. */
export const activitySchema = z.object({
  version: z.string().meta({ examples: ['0.2.0'] }),
  data: z.object({ isDiskFull: z.boolean(), isStateDamaged: z.boolean() }),
  backup: z.object({
    isOn: z.boolean().describe('Whether BACKUP_DIR is set'),
    lastAt: z.iso.datetime().nullable().describe('Null too for the first seconds after a start'),
    problem: z.string().nullable().describe('Why the last daily backup or snapshot failed'),
  }),
  startedAt: z.iso.datetime(),
  memoryBytes: z.int().meta({ examples: [104_000_000] }),
  bot: z.object({
    username: z.string().nullable(),
    mode: z.enum(['webhook', 'polling']),
    state: z.enum(['off', 'connecting', 'connected', 'failing']),
    problem: z.string().nullable().describe('The cause and the fix, while failing'),
  }),
  updates: z.object({
    running: z.int(),
    queued: z.int(),
    handled: z.int(),
    failed: z.int().describe('Handlers that threw or timed out'),
    deferred: z.int().describe('Left with Telegram for later, because the pool was full'),
    throttled: z.int().describe('Skipped, because their sender was over the rate limit'),
    inFlight: z.array(z.object({ kind: z.string(), chatId: z.int().nullable(), seconds: z.number() })),
  }),
  queue: queueStatusSchema,
  searches: z.array(searchHourSchema).describe('Those of the last 24 hours that had searches, oldest first'),
  covers: z.object({ made: z.int(), failed: z.int(), cacheHits: z.int() }),
});
export type Activity = z.infer<typeof activitySchema>;
