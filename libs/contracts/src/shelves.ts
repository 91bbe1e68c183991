import { z } from 'zod';
import { bookItemSchema } from './books';
import { pageQuerySchema } from './common';
import { MAX_QUERY_LENGTH } from './constants';

export const SHELF_KINDS = [
  'continue-reading',
  'next-in-series',
  'for-you',
  'new',
  'popular',
  'favorites',
  'random',
] as const;

/** `GET /api/home`. Empty shelves are left out. */
export const homeSchema = z.object({
  shelves: z.array(
    z.object({
      kind: z.enum(SHELF_KINDS),
      items: z.array(bookItemSchema),
      progress: z
        .record(z.string(), z.number())
        .optional()
        .describe('With `continue-reading`: from 0 to 1, by book'),
      because: z
        .object({ id: z.string(), title: z.string() })
        .optional()
        .describe('The book that `for-you` starts from'),
    }),
  ),
});
export type Home = z.infer<typeof homeSchema>;

/** `GET`, `PUT` and `DELETE /api/favorites/:bookId`. `GET /api/favorites` is a page of books. */
export const favoriteSchema = z.object({ favorite: z.boolean() });
export type Favorite = z.infer<typeof favoriteSchema>;

/** A row of `GET /api/history`: a book that the reader received, latest first. */
export const historyItemSchema = z.object({
  book: bookItemSchema,
  format: z.string(),
  receivedAt: z.iso.datetime(),
});
export type HistoryItem = z.infer<typeof historyItemSchema>;

export const followRequestSchema = z
  .object({
    kind: z.enum(['author', 'series', 'search']),
    target: z
      .string()
      .min(1)
      .max(MAX_QUERY_LENGTH)
      .describe("An author's or a series' id or name, or the words of a search"),
  })
  .meta({ examples: [{ kind: 'author', target: 'Jane Austen' }] });
export type FollowRequest = z.infer<typeof followRequestSchema>;
export type FollowKind = FollowRequest['kind'];

export const followSchema = followRequestSchema.extend({
  id: z.int(),
  target: z.string(),
  name: z.string(),
  isWish: z
    .boolean()
    .optional()
    .describe('It came from `POST /api/wishes`, so admins see it. Others are private'),
});
export type Follow = z.infer<typeof followSchema>;

/** With both `kind` and `target`, the page holds that one follow or nothing. */
export const followsQuerySchema = pageQuerySchema.extend(followRequestSchema.partial().shape);
export type FollowsQuery = z.infer<typeof followsQuerySchema>;
