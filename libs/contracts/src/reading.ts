import { z } from 'zod';
import { bookItemSchema } from './books';
import { pageQuerySchema } from './common';
import {
  MAX_CHAPTER_LENGTH,
  MAX_NOTE_LENGTH,
  MAX_PATH_LENGTH,
  MAX_PLACE_TEXT_LENGTH,
  MAX_QUOTE_LENGTH,
  READING_STATUSES,
} from './constants';

export type ReadingStatus = (typeof READING_STATUSES)[number];

const HIGHLIGHT_COLORS = ['yellow', 'green', 'blue', 'pink'] as const;

const status = z.enum(READING_STATUSES);
const progress = z.number().min(0).max(1);
const stars = z.int().min(1).max(5);
const moment = z.iso.datetime().nullable();

const pointSchema = z.object({
  path: z
    .string()
    .max(MAX_PATH_LENGTH)
    .optional()
    .describe("The paragraph below `<body>`, such as `/div[1]/p[12]`; without it, the section's start"),
  offset: z.int().min(0).optional().describe("Characters into that element's text"),
});

const placeSchema = pointSchema.extend({
  format: z.string().max(16).describe('The file that is read: `epub` for any text, else `pdf`, `cbz`…'),
  section: z.int().min(0).describe('From 0: the item of the spine or, in a PDF or a comic, the page'),
  text: z
    .string()
    .max(MAX_PLACE_TEXT_LENGTH)
    .optional()
    .describe('The words there, which find the place in a new copy'),
});
export type Place = z.infer<typeof placeSchema>;

/** What a reader has made of one book. */
const standingSchema = z.object({
  status: status.nullable(),
  progress,
  stars: stars.nullable().describe("The reader's own rating"),
  wantedAt: moment,
  startedAt: moment,
  finishedAt: moment,
  lastReadAt: moment,
});
export type Standing = z.infer<typeof standingSchema>;

/** `GET` and `PUT /api/books/:id/reading`. */
export const readingSchema = standingSchema.extend({
  place: placeSchema.nullable().describe('Null when only `progress` is known'),
  device: z.string().nullable().describe('The name of the device that set the place'),
  deviceId: z.string().nullable(),
  revision: z.int().describe('Grows whenever the place changes'),
  conflict: z.literal(true).optional().describe('The place was not stored: another device is further on'),
  members: z
    .object({ stars: z.number(), ratings: z.int() })
    .nullable()
    .describe("Everyone's average rating, once there are three"),
  nextInSeries: bookItemSchema.nullable().describe('Once the book is read'),
});
export type Reading = z.infer<typeof readingSchema>;

const pastMoment = z.iso
  .datetime({ offset: true })
  // A day's grace, for time zones.
  .refine((text) => Date.parse(text) < Date.now() + 86_400_000, 'This date is in the future')
  .nullable();

/** What is left out stays as it is. */
export const readingChangeSchema = z
  .object({
    status: status.nullable(),
    stars: stars.nullable(),
    startedAt: pastMoment,
    finishedAt: pastMoment,
    progress: progress.describe('Puts the book under `reading` or, at 1, under `read`'),
    place: placeSchema.nullable(),
    device: z.string().max(100),
    deviceId: z.string().max(100).describe('Differs for each open page'),
    baseRevision: z.int().min(0).describe('The `revision` last seen. Without it the place is always stored'),
  })
  .partial()
  .refine((change) => !change.place || change.progress !== undefined, 'A place needs its `progress`')
  .meta({ examples: [{ status: 'want' }, { progress: 0.4, place: { format: 'epub', section: 7 } }] });
export type ReadingChange = z.infer<typeof readingChangeSchema>;

export const readingQuerySchema = pageQuerySchema.extend({ status: status.default('reading') });
export type ReadingQuery = z.infer<typeof readingQuerySchema>;

/** A row of `GET /api/reading`. */
export const shelvedBookSchema = standingSchema.extend({ book: bookItemSchema });
export type ShelvedBook = z.infer<typeof shelvedBookSchema>;

export const markIdSchema = z.string().regex(/^[\w-]{1,64}$/);

/** `PUT /api/books/:id/marks/:mark`. The client makes the id, so that a retry makes no second mark. */
export const markContentSchema = z.object({
  kind: z.enum(['bookmark', 'highlight']),
  place: placeSchema,
  end: pointSchema.optional().describe("A highlight's end, in the same section"),
  progress,
  text: z.string().max(MAX_QUOTE_LENGTH).default('').describe('The words that are marked'),
  chapter: z.string().max(MAX_CHAPTER_LENGTH).optional(),
  color: z.enum(HIGHLIGHT_COLORS).optional(),
  note: z.string().max(MAX_NOTE_LENGTH).optional(),
});
export type MarkContent = z.infer<typeof markContentSchema>;

export const markSchema = markContentSchema.extend({ id: markIdSchema, createdAt: z.iso.datetime() });
export type Mark = z.infer<typeof markSchema>;

/** `GET /api/books/:id/marks`, in the book's order. */
export const marksSchema = z.object({ items: z.array(markSchema) });
export type Marks = z.infer<typeof marksSchema>;
