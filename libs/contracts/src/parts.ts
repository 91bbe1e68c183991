import { z } from 'zod';
import { READABLE_FORMATS } from './constants';

export const partsQuerySchema = z.object({
  format: z.enum(READABLE_FORMATS).optional().describe('The first of these that the book has, by default'),
});
export type PartsQuery = z.infer<typeof partsQuerySchema>;

const sectionSchema = z.object({
  path: z.string().describe('Follows `base`'),
  size: z.int().describe('Its share of the book; 0 outside the main flow, as notes may be'),
});

const chapterSchema = z.object({
  title: z.string(),
  depth: z.int(),
  section: z.int(),
  anchor: z.string().optional().describe('The id of an element of the section'),
});
export type Chapter = z.infer<typeof chapterSchema>;

const outlineSchema = z.object({
  layout: z.enum(['flowing', 'fixed', 'pictures', 'pdf']),
  rightToLeft: z.boolean(),
  sections: z.array(sectionSchema).describe("An EPUB's spine, a comic's pages, or the one file of a PDF"),
  chapters: z.array(chapterSchema),
});
export type Outline = z.infer<typeof outlineSchema>;

/** `GET /api/books/:id/parts`. */
export const bookPartsSchema = outlineSchema.extend({
  bookId: z.string(),
  title: z.string(),
  format: z.enum(READABLE_FORMATS),
  formats: z.array(z.enum(READABLE_FORMATS)).describe('All in which this book can be read'),
  base: z.string().describe('Signed, so the parts need no header. It works for at least a day'),
});
export type BookParts = z.infer<typeof bookPartsSchema>;

export const partQuerySchema = z.object({
  section: z.coerce.number().int().min(0).optional().describe('Gives this section of an EPUB as a safe page'),
  bare: z.stringbool().optional().describe('The page without its styles and pictures'),
});
export type PartQuery = z.infer<typeof partQuerySchema>;
