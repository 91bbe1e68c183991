import { Problem } from '@anaquel/platform';
import { z } from 'zod';

/** A place in a list. Its meaning is up to the order that made it. */
export type Position = (string | number)[];

export interface Hit {
  num: number;
  /** Where the list goes on after this book. */
  position: Position;
}

const cursorSchema = z.tuple([
  z.string(),
  z
    .array(z.union([z.string(), z.number()]))
    .min(2)
    .max(3),
]);

export function writeCursor(order: string, position: Position): string {
  return Buffer.from(JSON.stringify([order, position])).toString('base64url');
}

export function readCursor(order: string, text: string): Position {
  try {
    const [madeFor, position] = cursorSchema.parse(JSON.parse(Buffer.from(text, 'base64url').toString()));
    if (madeFor === order) return position;
  } catch {
    // Refused below.
  }
  throw new Problem(400, 'invalid-cursor', 'This cursor is not from this list. Start from the first page.');
}
