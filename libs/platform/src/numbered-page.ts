import type { Page } from '@anaquel/contracts';

/** The catalogue skips no more results than this. */
const MAX_OFFSET = 1000;

export interface PageWindow {
  limit: number;
  offset: number;
}

export interface PageNumbers {
  /** From 1. */
  number: number;
  /** How many items come before this page. */
  offset: number;
  previous: number | null;
  next: number | null;
}

/**
 * Reads a list by page number, for buttons and links that lead back as well as on.
 * `asked` is untrusted. A page that is not there, perhaps because the list has shrunk, gives the first.
 */
export async function readPage<Found extends Page<unknown>>(
  asked: string | number | undefined,
  size: number,
  read: (window: PageWindow) => Found | Promise<Found>,
): Promise<Found & PageNumbers> {
  const last = Math.floor(MAX_OFFSET / size) + 1;
  const number = Math.min(Math.max(Math.trunc(Number(asked)) || 1, 1), last);
  const offset = (number - 1) * size;
  const found = await read({ limit: size, offset });
  if (found.items.length === 0 && number > 1) return readPage(1, size, read);
  const next = found.nextCursor !== null && number < last ? number + 1 : null;
  return { ...found, number, offset, previous: number > 1 ? number - 1 : null, next };
}
