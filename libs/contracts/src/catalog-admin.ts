import { z } from 'zod';

/** A row of `GET /api/admin/hidden-books`. `PUT` and `DELETE /api/admin/hidden-books/:id` hide and show one. */
export const hiddenBookSchema = z
  .object({
    id: z.string(),
    title: z.string().nullable().describe('Null while the catalogue does not have the book'),
    hiddenAt: z.iso.datetime(),
  })
  .meta({ examples: [{ id: 'x7Kq2mPa9Lw', title: 'Dracula', hiddenAt: '2027-01-02T10:00:00.000Z' }] });
export type HiddenBook = z.infer<typeof hiddenBookSchema>;

/** A row of `GET /api/admin/missed-searches`: a search that found nothing. Who asked is not stored. */
export const missedSearchSchema = z
  .object({ query: z.string(), times: z.int(), lastDay: z.iso.date() })
  .meta({ examples: [{ query: 'the king in yellow', times: 4, lastDay: '2027-01-02' }] });
export type MissedSearch = z.infer<typeof missedSearchSchema>;
