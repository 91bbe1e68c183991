import { z } from 'zod';
import { bookItemSchema } from './books';
import { pageQuerySchema, pageSchema } from './common';
import { MAX_LIST_NAME_LENGTH, MAX_LIST_NOTE_LENGTH } from './constants';

export const listSharingSchema = z.enum(['private', 'link', 'library']);
export type ListSharing = z.infer<typeof listSharingSchema>;

export const curatedListSchema = z.object({
  id: z.string(),
  name: z.string(),
  kind: z.enum(['reader', 'group', 'monthly']).describe("`monthly` holds a group's books of the month"),
  sharing: listSharingSchema.describe("A group's list is `private` to its members"),
  by: z.string().nullable().describe("The reader's or the group's name; null on the caller's own"),
  books: z.int().describe('How many of its books the caller sees'),
  canManage: z.boolean(),
  shareId: z.string().nullable().describe('For its keeper: the id by which others open it'),
  hasBook: z.boolean().optional().describe('With `book=`'),
});
export type CuratedList = z.infer<typeof curatedListSchema>;
export const curatedListPageSchema = pageSchema(curatedListSchema);

export const curatedListsQuerySchema = pageQuerySchema.extend({
  book: z.string().max(100).optional().describe('Only the lists that the caller may add this book to'),
});
export type CuratedListsQuery = z.infer<typeof curatedListsQuerySchema>;

export const newListSchema = z.object({
  name: z
    .string()
    .overwrite((name) => name.normalize().replace(/[\s\p{Cc}]+/gu, ' '))
    .trim()
    .min(1)
    .max(MAX_LIST_NAME_LENGTH),
  sharing: listSharingSchema.optional(),
});
export type NewList = z.infer<typeof newListSchema>;

export const listChangesSchema = newListSchema.partial();
export type ListChanges = z.infer<typeof listChangesSchema>;

const listedBookSchema = z.object({
  book: bookItemSchema,
  note: z.string(),
  addedAt: z.iso.datetime(),
  canChange: z.boolean(),
});
export type ListedBook = z.infer<typeof listedBookSchema>;
export const listedBookPageSchema = pageSchema(listedBookSchema);

export const listedBookChangesSchema = z.object({
  note: z.string().trim().max(MAX_LIST_NOTE_LENGTH).optional(),
  position: z.int().min(0).optional().describe('From 0, among the books that the caller sees'),
});
export type ListedBookChanges = z.infer<typeof listedBookChangesSchema>;
