import { z } from 'zod';
import { pageQuerySchema, pageSchema } from './common';

export const MAX_QUERY_LENGTH = 256;

const namedSchema = z.object({ id: z.string(), name: z.string() });

const snippetSchema = z.object({
  text: z.string(),
  matches: z.array(z.object({ start: z.int(), end: z.int() })).describe('UTF-16 offsets into `text`'),
});
export type Snippet = z.infer<typeof snippetSchema>;

const exampleBook = {
  id: 'Lp25YsapteF',
  title: 'Don Quijote de la Mancha',
  authors: [{ id: 'hexns3kfgz', name: 'Miguel de Cervantes' }],
  series: null,
  year: 1605,
  language: 'es',
  formats: [{ format: 'epub', size: 917_955 }],
  coverUrl: '/api/books/Lp25YsapteF/cover?sig=…',
};

export const bookItemSchema = z
  .object({
    id: z.string(),
    title: z.string(),
    authors: z.array(namedSchema),
    series: namedSchema.extend({ index: z.number().nullable() }).nullable(),
    year: z.int().nullable(),
    language: z.string().nullable(),
    formats: z.array(z.object({ format: z.string(), size: z.int() })),
    coverUrl: z.string().nullable().describe('Signed, so it needs no header'),
    snippet: snippetSchema.optional().describe('Present when the search matched in the synopsis'),
  })
  .meta({ examples: [exampleBook] });
export type BookItem = z.infer<typeof bookItemSchema>;

export const bookDetailSchema = bookItemSchema
  .extend({
    description: z.string().nullable().describe('Plain text; blank lines separate paragraphs'),
    tags: z.array(z.string()),
    publisher: z.string().nullable(),
    identifiers: z.record(z.string(), z.string()),
    conversions: z
      .array(z.string())
      .describe('The other formats that can be made, and asked for like `formats`'),
  })
  .meta({
    examples: [
      {
        ...exampleBook,
        description: 'A gentleman reads too much.',
        tags: ['Novela'],
        publisher: null,
        identifiers: {},
        conversions: ['kepub'],
      },
    ],
  });
export type BookDetail = z.infer<typeof bookDetailSchema>;

const queryText = z
  .string()
  .max(MAX_QUERY_LENGTH, `A search can have at most ${MAX_QUERY_LENGTH} characters`);
const filter = z.string().max(512).optional();

export const BOOK_SORTS = ['relevance', 'newest', 'title', 'year', 'random', 'series'] as const;

export const booksQuerySchema = pageQuerySchema.extend({
  q: queryText.optional().describe('Words to search for; without them the route browses'),
  author: filter.describe("An author's id or name"),
  series: filter.describe("A series' id or name; its books come in reading order"),
  tag: filter.describe("A tag's id or name"),
  language: filter.describe('A language tag, such as `es`'),
  format: filter.describe('A format, such as `epub`'),
  library: filter.describe("A library's id or name"),
  sort: z.enum(BOOK_SORTS).optional(),
});
export type BooksQuery = z.infer<typeof booksQuerySchema>;

/** A row of `/api/authors`, `/api/series` or `/api/tags`. */
export const nameCountSchema = namedSchema
  .extend({ books: z.int() })
  .meta({ examples: [{ ...exampleBook.authors[0], books: 12 }] });
export type NameCount = z.infer<typeof nameCountSchema>;

export const bookPageSchema = pageSchema(bookItemSchema).extend({
  correctedQuery: z.string().optional().describe('The search with its spelling corrected, as it was run'),
  unsure: z
    .literal(true)
    .optional()
    .describe('The items, if any, are only the nearest: none is taken to be the book asked for'),
  wanted: z.string().optional().describe('With `unsure`: what was asked for, without the words of a chat'),
  smallTalk: z.literal(true).optional().describe('The search is only a greeting or thanks'),
  named: namedSchema
    .extend({ kind: z.enum(['author', 'series']), books: z.int() })
    .optional()
    .describe('The author or series that the search names. First page only'),
});
export type BookPage = z.infer<typeof bookPageSchema>;

export const namesQuerySchema = pageQuerySchema.extend({
  q: queryText.optional().describe('Keeps the names that have words starting with these'),
  sort: z.enum(['name', 'books']).optional(),
});
export type NamesQuery = z.infer<typeof namesQuerySchema>;

/** `/api/filters`: the values that the caller can filter by. */
export const filtersSchema = z
  .object({
    languages: z.array(z.string()),
    formats: z.array(z.string()),
    libraries: z.array(namedSchema),
  })
  .meta({
    examples: [
      {
        languages: ['en', 'es'],
        formats: ['epub', 'pdf'],
        libraries: [{ id: 'k3Vd81xQp0a', name: 'Calibre Library' }],
      },
    ],
  });
export type Filters = z.infer<typeof filtersSchema>;
