import { z } from 'zod';
import { pageQuerySchema } from './common';
import { MAX_QUERY_LENGTH, MAX_REASON_LENGTH } from './constants';

export const wishRequestSchema = z
  .object({ text: z.string().trim().min(1).max(MAX_QUERY_LENGTH).describe("The book's title and author") })
  .meta({ examples: [{ text: 'Persuasion, by Jane Austen' }] });
export type WishRequest = z.infer<typeof wishRequestSchema>;

export const wishSchema = z.object({
  id: z.int(),
  text: z.string(),
  votes: z.int().describe('How many readers asked'),
  status: z.enum(['open', 'met', 'declined']),
});
export type Wish = z.infer<typeof wishSchema>;

/** A row of `GET /api/admin/wishes`. */
export const wishDetailsSchema = wishSchema.extend({
  askedAt: z.iso.datetime(),
  askedBy: z.array(z.object({ id: z.int(), name: z.string() })).describe('The first 20 who asked'),
  book: z.object({ id: z.string(), title: z.string() }).nullable().describe('The book that met it'),
  reason: z.string().nullable().describe('Why it was declined'),
});
export type WishDetails = z.infer<typeof wishDetailsSchema>;

export const wishesQuerySchema = pageQuerySchema.extend({ status: wishSchema.shape.status.optional() });
export type WishesQuery = z.infer<typeof wishesQuerySchema>;

export const wishMeetingSchema = z.object({ bookId: z.string().min(1) });
export type WishMeeting = z.infer<typeof wishMeetingSchema>;

export const wishDeclineSchema = z.object({ reason: z.string().trim().max(MAX_REASON_LENGTH).optional() });
export type WishDecline = z.infer<typeof wishDeclineSchema>;
