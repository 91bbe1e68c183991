import { Problem } from '@anaquel/platform';
import { z } from 'zod';

/** A place in a list. Its meaning is up to the order that made it. */
export type Position = (string | number)[];

export interface Hit {
  num: number;
  /** Where the list goes on after this book. */
  position: Position;
  /** Known to match by title, author or series, so it needs no snippet. */
  inHead?: boolean;
}

/** Replaces the typed text from `start` to `end`. */
export type Edit = [start: number, end: number, text: string];

/** `edits` pins the correction that the first page chose. */
export interface Cursor {
  position: Position;
  edits: Edit[];
}

const cursorSchema = z.tuple([
  z.string(),
  z
    .array(z.union([z.string(), z.number()]))
    .min(2)
    .max(3),
  z.array(z.tuple([z.int().min(0), z.int().min(0), z.string().max(80)])).max(6),
]);

export function writeCursor(order: string, { position, edits }: Cursor): string {
  return Buffer.from(JSON.stringify([order, position, edits])).toString('base64url');
}

export function readCursor(order: string, text: string): Cursor {
  try {
    const [madeFor, position, edits] = cursorSchema.parse(
      JSON.parse(Buffer.from(text, 'base64url').toString()),
    );
    if (madeFor === order) return { position, edits };
  } catch {
    // Refused below.
  }
  throw new Problem(400, 'invalid-cursor', 'This cursor is not from this list. Start from the first page.');
}

export function applyEdits(text: string, edits: Edit[]): string {
  return edits
    .toSorted((a, b) => b[0] - a[0])
    .reduce(
      (result, [start, end, replacement]) => result.slice(0, start) + replacement + result.slice(end),
      text,
    )
    .replace(/\s+/g, ' ')
    .trim();
}
