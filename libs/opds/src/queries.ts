import { booksQuerySchema } from '@anaquel/contracts';
import type { z } from 'zod';

export const listQuerySchema = booksQuerySchema.pick({ cursor: true });
export type ListQuery = z.infer<typeof listQuerySchema>;

export const searchQuerySchema = booksQuerySchema.pick({ q: true, cursor: true });
export type SearchQuery = z.infer<typeof searchQuerySchema>;
