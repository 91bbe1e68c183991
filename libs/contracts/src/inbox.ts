import { z } from 'zod';
import { MAX_NAME_LENGTH, MAX_TITLE_LENGTH } from './constants';

/** `POST /api/inbox`, whose body is the file. */
export const uploadQuerySchema = z.object({
  name: z.string().min(1).max(1000).describe("The file's name, which gives its format"),
});
export type UploadQuery = z.infer<typeof uploadQuerySchema>;

export const additionSchema = z
  .object({
    outcome: z.enum(['added', 'duplicate']),
    pending: z.boolean().describe('It is saved, and will be listed when the running scan ends'),
    book: z
      .object({ id: z.string(), title: z.string() })
      .nullable()
      .describe('null while pending, or if the caller may not see it'),
  })
  .meta({ examples: [{ outcome: 'added', pending: false, book: { id: 'Lp25YsapteF', title: 'Emma' } }] });
export type Addition = z.infer<typeof additionSchema>;

/** The codes with which a file is refused. */
export type AdditionRefusal = 'not-a-book' | 'damaged' | 'too-large' | 'no-room';

/** `GET /api/books/:id/editing` */
export const editingSchema = z
  .object({
    inInbox: z.boolean().describe("Any other book is edited in the owner's library"),
    mayEdit: z.boolean().describe('Admins may, and whoever added it. Only admins change tags'),
  })
  .meta({ examples: [{ inInbox: true, mayEdit: true }] });
export type Editing = z.infer<typeof editingSchema>;

const name = z.string().trim().min(1).max(MAX_NAME_LENGTH);

/** `PATCH /api/inbox/:id` */
export const bookEditsSchema = z
  .strictObject({
    title: z.string().trim().min(1).max(MAX_TITLE_LENGTH),
    authors: z.array(name).max(200),
    series: z.strictObject({ name, index: z.number().min(0).max(1e9).nullable() }).nullable(),
    tags: z.array(name).max(500).describe('Admins only, since tags decide who sees the book'),
    language: z
      .string()
      .max(35)
      .regex(/^[a-z]{2,3}(-[A-Za-z0-9]{2,8})*$/, 'Give a language tag, such as es or pt-BR')
      .nullable(),
  })
  .partial()
  .meta({ examples: [{ title: 'Emma', authors: ['Jane Austen'], language: 'en' }] });
export type BookEdits = z.infer<typeof bookEditsSchema>;

export const inboxChangeSchema = z
  .object({ pending: z.boolean().describe('It is saved, and will show when the running scan ends') })
  .meta({ examples: [{ pending: false }] });
export type InboxChange = z.infer<typeof inboxChangeSchema>;
