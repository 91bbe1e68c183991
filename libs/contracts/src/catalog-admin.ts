import { z } from 'zod';
import { editionSchema } from './books';

/** A row of `GET /api/admin/hidden-books`. `PUT` and `DELETE /api/admin/hidden-books/:id` hide and show one. */
export const hiddenBookSchema = z
  .object({
    id: z.string(),
    title: z.string().nullable().describe('Null while the catalogue does not have the book'),
    present: z.boolean().describe('False once the book has left its library'),
    hiddenAt: z.iso.datetime(),
  })
  .meta({
    examples: [{ id: 'x7Kq2mPa9Lw', title: 'Dracula', present: true, hiddenAt: '2027-01-02T10:00:00.000Z' }],
  });
export type HiddenBook = z.infer<typeof hiddenBookSchema>;

/** A row of `GET /api/admin/missed-searches`: a search that found nothing. Who asked is not stored. */
export const missedSearchSchema = z
  .object({
    query: z.string(),
    times: z.int(),
    lastDay: z.iso.date().describe('In UTC'),
    lastAt: z.iso.datetime().describe('To the half hour, so that it points at nobody'),
  })
  .meta({
    examples: [
      { query: 'the king in yellow', times: 4, lastDay: '2027-01-02', lastAt: '2027-01-02T10:30:00Z' },
    ],
  });
export type MissedSearch = z.infer<typeof missedSearchSchema>;

/** A row of `GET /api/admin/duplicates`: editions of one work that nothing tells apart. */
export const duplicateGroupSchema = z.object({
  reason: z.enum(['same-isbn', 'same-size', 'same-title']),
  books: z.array(editionSchema.extend({ library: z.string(), folder: z.string() })),
});
export type DuplicateGroup = z.infer<typeof duplicateGroupSchema>;

/** A row of `GET /api/admin/custom-columns`. `PUT` and `DELETE /api/admin/shown-columns/:id` show and hide one. */
export const customColumnSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    library: z.string(),
    books: z.int().describe('How many books have a value in it'),
    shown: z.boolean().describe('Whether readers see it and can search it'),
  })
  .meta({
    examples: [
      { id: 'k2m9x0q7ab', name: 'Original title', library: 'Calibre Library', books: 120, shown: false },
    ],
  });
export type CustomColumn = z.infer<typeof customColumnSchema>;
