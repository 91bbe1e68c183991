import { Refusal } from '../refusal';

/** The row that a cursor of a list ordered by an integer key stands on. */
export function positionOfCursor(cursor: string | undefined): number | undefined {
  if (!cursor) return undefined;
  if (!/^-?\d{1,16}$/.test(cursor))
    throw new Refusal('invalid', 'invalid-cursor', 'This cursor is not from this list.');
  return Number(cursor);
}
