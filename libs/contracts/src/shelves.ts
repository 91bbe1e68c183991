import { z } from 'zod';
import { bookItemSchema } from './books';

export const SHELF_KINDS = ['next-in-series', 'new', 'popular', 'favorites', 'random'] as const;

/** `GET /api/home`. Empty shelves are left out. */
export const homeSchema = z.object({
  shelves: z.array(z.object({ kind: z.enum(SHELF_KINDS), items: z.array(bookItemSchema) })),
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
