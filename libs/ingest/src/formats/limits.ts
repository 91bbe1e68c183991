import { MEGABYTE } from '@anaquel/formats';

/** One OPF, FictionBook description, ComicInfo or MOBI header, unpacked. */
export const MAX_METADATA_BYTES = 8 * MEGABYTE;
/** The other formats are bounded by their sizes; a PDF's metadata can be anywhere. */
export const MAX_PDF_BYTES_READ = 32 * MEGABYTE;
export const MAX_PDF_SECONDS = 10;
