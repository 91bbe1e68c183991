import { z } from 'zod';
import { pageQuerySchema, pageSchema } from './common';
import { MAX_QUERY_LENGTH } from './constants';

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
    rating: z.number().optional().describe('From 1 to 10, two to a star'),
    editions: z.int().optional().describe('With `group=works`: how many the caller sees, this one included'),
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
    editions: z.int().describe('How many the caller sees, this one included'),
    languages: z.array(z.string()).describe('`language` and any others'),
    columns: z
      .array(z.object({ name: z.string(), value: z.string() }))
      .describe('The custom columns that the owner shows, as plain text'),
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
        editions: 1,
        languages: ['es'],
        columns: [],
        conversions: ['kepub'],
      },
    ],
  });
export type BookDetail = z.infer<typeof bookDetailSchema>;

/** An item of `GET /api/books/:id/editions`. */
export const editionSchema = bookItemSchema.extend({ publisher: z.string().nullable() });
export type Edition = z.infer<typeof editionSchema>;

export const similarQuerySchema = z.object({ limit: z.coerce.number().int().min(1).max(50).default(10) });
export type SimilarQuery = z.infer<typeof similarQuerySchema>;

const queryText = z
  .string()
  .max(MAX_QUERY_LENGTH, `A search can have at most ${MAX_QUERY_LENGTH} characters`);
const filter = z.string().max(512).optional();
const language = filter.describe(
  "A language tag, such as `es`, or `all`. Without it, browsing keeps to the caller's reading languages",
);

export const BOOK_SORTS = ['relevance', 'newest', 'title', 'year', 'random', 'series', 'best'] as const;

export const booksQuerySchema = pageQuerySchema.extend({
  q: queryText.optional().describe('Words to search for; without them the route browses'),
  author: filter.describe("An author's id or name"),
  series: filter.describe("A series' id or name; its books come in reading order"),
  tag: filter.describe("A tag's id or name; the tags below it count too"),
  language,
  format: filter.describe('A format, such as `epub`'),
  library: filter.describe("A library's id or name"),
  sort: z.enum(BOOK_SORTS).optional().describe('`best` is best known and best liked first'),
  refresh: z.stringbool().optional().describe('A page asks again for what it shows, so no search is counted'),
  seed: z.string().max(64).optional().describe('With `sort=random`: the same seed gives the same order'),
  from: z.coerce.number().optional().describe('With `series`: starts at this volume'),
  group: z.literal('works').optional().describe('One item for each work: the edition that suits the caller'),
});
export type BooksQuery = z.infer<typeof booksQuerySchema>;

/** A row of `/api/authors`, `/api/series` or `/api/tags`. */
export const nameCountSchema = namedSchema
  .extend({
    books: z.int(),
    sortName: z.string().optional().describe('With `sort=surname`: `Olmo, Marta`'),
    by: z.string().optional().describe('The author of a series that shares its name with another'),
    label: z.string().optional().describe('In the tag tree: `Epic`, for `Fantasy.Epic`'),
    parent: namedSchema.optional().describe('In the tag tree: the tag above'),
    hasChildren: z
      .literal(true)
      .optional()
      .describe('In the tag tree: there are tags below, and `books` counts theirs too'),
  })
  .meta({ examples: [{ ...exampleBook.authors[0], books: 12 }] });
export type NameCount = z.infer<typeof nameCountSchema>;

export const bookPageSchema = pageSchema(bookItemSchema).extend({
  correctedQuery: z.string().optional().describe('The search with its spelling corrected, as it was run'),
  unsure: z
    .literal(true)
    .optional()
    .describe('The items, if any, are only the nearest: none is taken to be the book asked for'),
  wanted: z.string().optional().describe('With `unsure`: what was asked for, without the words of a chat'),
  keptToLanguages: z.literal(true).optional().describe("The list keeps to the caller's reading languages"),
  smallTalk: z.literal(true).optional().describe('The search is only a greeting or thanks'),
  named: namedSchema
    .extend({ kind: z.enum(['author', 'series']), books: z.int() })
    .optional()
    .describe('The author or series that the search names. First page only'),
});
export type BookPage = z.infer<typeof bookPageSchema>;

export const namesQuerySchema = pageQuerySchema.extend({
  q: queryText.optional().describe('Keeps the names that have words starting with these'),
  sort: z.enum(['name', 'books', 'surname']).optional().describe('`surname` is for authors'),
  author: filter.describe('Keeps to the books of this author, by id or name'),
  language,
  tree: z.stringbool().optional().describe('Tags as a tree: its top or, with `q`, any level'),
  parent: filter.describe('The tags just below this one, by id or name'),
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
