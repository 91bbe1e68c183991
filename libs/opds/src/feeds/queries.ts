import { booksQuerySchema, namesQuerySchema } from '@anaquel/contracts';
import { z } from 'zod';

export const feedQuerySchema = booksQuerySchema
  .pick({ q: true, cursor: true, sort: true, language: true })
  .extend({ editions: z.literal('all').optional().describe('Every edition, in place of one for each work') });
export type FeedQuery = z.infer<typeof feedQuerySchema>;

export const namesFeedQuerySchema = namesQuerySchema.pick({
  q: true,
  cursor: true,
  sort: true,
  parent: true,
});
export type NamesFeedQuery = z.infer<typeof namesFeedQuerySchema>;
