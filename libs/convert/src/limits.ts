import { MEGABYTE } from '@anaquel/formats';

/** A source that is unpacked in memory: everything but an EPUB, whose pictures pass one at a time. */
export const MAX_SOURCE_BYTES = 64 * MEGABYTE;
export const MAX_EPUB_BYTES = 500 * MEGABYTE;
/** One file inside an EPUB. */
export const MAX_ENTRY_BYTES = 64 * MEGABYTE;
/** A book's text with its markup. War and Peace has 5 MB. */
export const MAX_TEXT_BYTES = 24 * MEGABYTE;
export const MAX_HEAP_MEGABYTES = 200;
export const MAX_SECONDS = 60;
export const MAX_CALIBRE_SECONDS = 300;
export const MAX_CALIBRE_BYTES = 2048 * MEGABYTE;
